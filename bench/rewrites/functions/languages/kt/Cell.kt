class Cell(var n: Int) {
    var limit: Int? = null
    var next: Cell? = null
    val items: MutableList<Int> = mutableListOf()
    val twice: Int get() = 2 * n
    fun bump(): Int = ++n
    override fun toString(): String = "cell$n$items"
}

data class Point(var x: Int, val y: Int)
