@file:JvmName("Orders")
package shop.orders

import shop.items.*
import shop.util.Clock as Timer

typealias Lines = List<Line>

const val LIMIT = 10

/** An order. */
@Entity(name = "orders")
open class Order<out T : Item>
@Inject internal constructor(private val id: Long, vararg notes: String = arrayOf()) :
    Base(id), Priced by pricer {
    var count: Int = 0
        private set
    val isEmpty: Boolean
        get() = count == 0
    var label: String? = null
        set(value) { field = value?.trim() }
    private val total by lazy { lines.sumOf { it.price * 2L } }

    init { require(id > 0) { "bad $id: ${id + 1}!" } }

    constructor(other: Order<*>) : this(other.id)

    override suspend fun <U> Map<U, T>.price(block: (View, T) -> Unit, scale: Int = 1): Long {
        val (first, second) = pair
        outer@ for ((key, item) in entries) {
            if (key !in 1..3) continue@outer else if (item is Gift) break
            cells[first, 2] += -item.size!! + weigh<Int>(second) * 3
        }
        while (!ready()) count++
        do { count-- } while (count > 0 && key as? Int != null)
        val found = find(name = 'x', *rest) ?: return 0
        val size = if (found) 1 else if (lost) { 2 } else 3
        val text = try { read() } catch (e: IOException) { log(e); """raw "text" here""" } finally { close() }
        lines.forEach each@{ (a, b), c: Int -> run { return@each } }
        val task = object : Task(1), Closeable { override fun close() = this@Order.stop() }
        fun local(): Unit = super.stop(::local, Order::class, task::close, fun(x: Int) = x)
        return when (val kind = found.kind) {
            is Gift, !is Loan -> 1 shl 2
            in 1..<4 -> throw Failure()
            else -> { log(kind); 0 }
        }
    }

    enum class State(val code: Int) { OPEN(1) { override fun next() = DONE }, DONE(2); open fun next() = this }

    companion object { @JvmStatic fun `of one`() = Order<Item>(1) }
}

fun interface Priced { fun price(): Long }

data object Nothing
