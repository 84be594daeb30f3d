@file:JvmName("Main")

/** Prints a line for each case that it is given: its name, and what its entry returns. */
fun main(names: Array<String>) {
    for (name in names) {
        val entry = Class.forName("$name.Entry")
        val outcome = runCatching { entry.getMethod("run").invoke(entry.getConstructor().newInstance()) }
        println("$name ${outcome.getOrDefault("fails")}")
    }
}
