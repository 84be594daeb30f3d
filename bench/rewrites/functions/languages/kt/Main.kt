@file:JvmName("Main")

import java.lang.reflect.InvocationTargetException
import kotlin.random.Random

private const val ROUNDS = 300

/** Prints a line for each class that it is given: its name, and its outcome for each input. */
fun main(names: Array<String>) {
    for (name in names) {
        val type = Class.forName(name, false, Out::class.java.classLoader)
        val random = Random(1)
        val outcomes = List(ROUNDS) { round ->
            Out.reset(round)
            outcome(type, random.inputs())
        }
        println("$name ${outcomes.joinToString(" ")}")
    }
}

private fun outcome(type: Class<*>, inputs: Array<Any?>): String {
    val host = runCatching { type.getConstructor().newInstance() }.getOrNull() ?: return "fails"
    try {
        Out.put(type.methods.first { it.name == "run" }.invoke(host, *inputs))
    } catch (error: InvocationTargetException) {
        Out.caught(error.targetException)
    }
    runCatching { Out.pending.toList().forEach { it() } }.onFailure(Out::caught)
    inputs.forEach(Out::put)
    for (field in listOf("count", "note")) {
        Out.put(type.getDeclaredField(field).apply { isAccessible = true }.get(host))
    }
    val log = Out.log.toString()
    return if (Out.failed) "fails" else "${log.hashCode()}${if ("!" in log) "!" else ""}"
}

/** In the order of `PARAMETERS`, in generate.py. Now and then two are one object. */
private fun Random.inputs(): Array<Any?> {
    val cell = cell()
    val list = any(mutableListOf(), mutableListOf(1), mutableListOf(1, 2, 0))
    return arrayOf(
        number(), number(), nextBoolean(), any(0.0, 0.5, 1.0, Double.NaN), any(0L, 1L, 1L shl 40),
        orNull(any(0, 1, 1000)), orNull(any(0, 1, 1000)), text(), text(),
        if (cell != null && nextInt(4) == 0) cell.items else list,
        any(intArrayOf(), intArrayOf(1), intArrayOf(2, 0, 1)),
        cell, if (nextInt(3) == 0) cell else cell(), any<Any?>(null, "a", 1, 1L),
        any('a', 'b'), StringBuilder("b"),
        any(mutableMapOf(), mutableMapOf<String?, Int>("a" to 1, "" to 0)), Point(nextInt(2), 1),
    )
}

private fun Random.number(): Int = any(0, 0, 1, 1, 2, -1, Int.MAX_VALUE)

private fun Random.text(): String? = orNull(any("", "a", "1", String(charArrayOf('a')), " 0"))

private fun Random.cell(): Cell? {
    val cell = Cell(nextInt(3))
    cell.limit = orNull(1)
    cell.next = orNull(Cell(1))
    return orNull(cell)
}

private fun <T> Random.any(vararg all: T): T = all[nextInt(all.size)]

private fun <T> Random.orNull(value: T): T? = if (nextInt(5) == 0) null else value
