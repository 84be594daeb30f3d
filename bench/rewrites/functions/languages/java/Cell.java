import java.util.ArrayList;
import java.util.List;

public final class Cell {
    public static int total;
    public int n;
    public Integer limit;
    public Cell next;
    public final List<Integer> items = new ArrayList<>();

    public Cell(int n) { this.n = n; }
    public int getN() { return n; }
    public void setN(int n) { this.n = n; }
    public int bump() { return ++n; }
    public int twice() { return 2 * n; }
    @Override public String toString() { return "cell" + n + items; }
}

record Point(int x, int y) {}
