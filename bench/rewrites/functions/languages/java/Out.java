import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What the programs call for an effect. unfactor is not shown this file. */
class Out {
    static final StringBuilder log = new StringBuilder();
    static final List<Runnable> pending = new ArrayList<>();
    static int calls;
    static boolean failed;

    static void reset(int round) {
        log.setLength(0);
        pending.clear();
        calls = round % 2;
        failed = false;
    }

    static void put(char value) { log.append("k" + (int) value); }
    static void put(int value) { log.append("i" + value); }
    static void put(long value) { log.append("l" + value); }
    static void put(double value) { log.append("d" + value); }
    static void put(boolean value) { log.append("b" + value); }

    static void put(Object value) {
        log.append(value == null ? "null" : value.getClass().getSimpleName());
        log.append(value instanceof int[] all ? Arrays.toString(all) : value);
        if (value instanceof Cell cell) log.append(cell.next).append(cell.limit);
    }

    static int next() {
        log.append("n");
        return calls++;
    }

    static boolean flip() { return next() % 2 == 0 && calls < 30; }

    static void check(int value) {
        log.append("c");
        if (value == 1) throw new Stop();
    }

    static void poke(Cell cell) {
        log.append("p");
        if (cell == null) return;
        cell.n += 3;
        cell.items.add(4);
        cell.limit = null;
    }

    static void later(Runnable work) {
        log.append("L");
        if (pending.size() < 9) pending.add(work);
    }

    static void twice(Runnable work) {
        work.run();
        log.append("T");
        work.run();
    }

    static void caught(Throwable error) {
        log.append("!");
        failed |= !(error instanceof Stop);
    }
}

class Stop extends RuntimeException {
    Stop() { super(null, null, false, false); }
}

class Door implements AutoCloseable {
    Door() { Out.put("open"); }
    @Override public void close() { Out.put("close"); }
}
