package shop.orders;

import static java.util.Objects.requireNonNull;
import java.util.*;

/** An order. */
@Entity(name = "orders", tags = {1, 2})
public sealed class Order<T extends Item & Comparable<T>> extends Base implements Priced permits Rush {
    private static final int LIMIT = 10, grid[] = {1};
    protected volatile Map<String, ? extends T>[] byName;

    static { load(); }

    Order(@Named("n") final int count, String... notes) throws IOException {
        super(count);
    }

    @Override
    public synchronized <U> long total(List<U> items) {
        long sum = 0L;
        outer:
        for (int i = 0, j = 1; i < items.size(); i++, --j) {
            if (i % 2 == 0) continue outer; else if (!ready) break; else sum += (long) grid[i];
        }
        for (final U item : items) while (item instanceof Line line && line.open) sum--;
        do { sum <<= 1; } while (sum < 'x');
        try (var in = open(); out) {
            assert sum > 0 : "empty";
        } catch (IOException | Error e) {
            throw new Failure<>(e) { int code() { return Order.this.code; } };
        } finally {
            synchronized (this) { Order.super.close(); }
        }
        switch (kind) { case A: case B: sum = 1; default: sum = 2; }
        record Pair(int left) {}
        Runnable task = () -> this.<String>run(Order::new, int[].class, new int[3][], (a, b) -> null);
        return switch (shape) {
            case Circle(double radius) when radius > 1.5 -> 1;
            case Square square -> { yield true ? -1 : 2; }
            case null, default -> """
                two "lines"
                  of text""".length();
        };
    }

    enum State { OPEN("o") { void next() {} }, DONE; State() {} }

    interface Priced { int SCALE = 2; long price(); default void log() {} }

    record Line(String name, int count) { Line { requireNonNull(name); } }

    @interface Named { String value() default "none"; }
}
