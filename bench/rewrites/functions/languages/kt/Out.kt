/** What the programs call for an effect. unfactor is not shown this file. */
object Out {
    val log = StringBuilder()
    val pending = mutableListOf<() -> Unit>()
    var failed = false
    private var calls = 0

    fun reset(round: Int) {
        log.clear()
        pending.clear()
        calls = round % 2
        failed = false
    }

    fun put(value: Any?) {
        log.append(value?.javaClass?.simpleName).append(if (value is IntArray) value.toList() else value)
        if (value is Cell) log.append(value.next).append(value.limit)
    }

    fun next(): Int {
        log.append("n")
        return calls++
    }

    fun flip(): Boolean = next() % 2 == 0 && calls < 30

    fun check(value: Int) {
        log.append("c")
        if (value == 1) throw Stop()
    }

    fun poke(cell: Cell?) {
        log.append("p")
        if (cell == null) return
        cell.n += 3
        cell.items.add(4)
        cell.limit = null
    }

    fun later(work: () -> Unit) {
        log.append("L")
        if (pending.size < 9) pending += work
    }

    fun twice(work: () -> Unit) {
        work()
        log.append("T")
        work()
    }

    fun caught(error: Throwable) {
        log.append("!")
        failed = failed || error !is Stop
    }
}

class Stop : RuntimeException(null, null, false, false)

class Door : java.io.Closeable {
    init { Out.put("open") }

    override fun close(): Unit = Out.put("close")
}
