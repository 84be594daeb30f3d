import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Prints a line for each class that it is given: its name, and its outcome for each input. */
public class Main {
    private static final int ROUNDS = 300;
    private static final Random random = new Random();

    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            Class<?> type = Class.forName(name, false, Main.class.getClassLoader());
            StringBuilder line = new StringBuilder(name);
            random.setSeed(1);
            for (int round = 0; round < ROUNDS; round++) {
                Out.reset(round);
                Cell.total = 0;
                line.append(" ").append(outcome(type, inputs()));
            }
            System.out.println(line);
        }
    }

    private static String outcome(Class<?> type, Object[] inputs) throws ReflectiveOperationException {
        Object host;
        try {
            host = type.getConstructor().newInstance();
        } catch (InvocationTargetException | LinkageError error) {
            return "fails";
        }
        Method run = Arrays.stream(type.getMethods()).filter(it -> it.getName().equals("run")).findAny().get();
        try {
            Out.put(run.invoke(host, inputs));
        } catch (InvocationTargetException error) {
            Out.caught(error.getCause());
        } catch (RuntimeException error) {
            // A view of a list that has changed since cannot be printed.
            Out.caught(error);
        }
        try {
            List.copyOf(Out.pending).forEach(Runnable::run);
        } catch (RuntimeException error) {
            Out.caught(error);
        }
        for (Object input : inputs) Out.put(input);
        Out.put(Cell.total);
        for (String field : List.of("count", "note")) Out.put(type.getDeclaredField(field).get(host));
        String log = Out.log.toString();
        return Out.failed ? "fails" : log.hashCode() + (log.contains("!") ? "!" : "");
    }

    /** In the order of `PARAMETERS`, in generate.py. Now and then two are one object. */
    private static Object[] inputs() {
        Cell cell = cell();
        List<Integer> list = new ArrayList<>(any(List.of(), List.of(1), List.of(1, 2, 0)));
        return new Object[] {
            number(), number(), any(true, false), any(0.0, 0.5, 1.0, Double.NaN), any(0L, 1L, 1L << 40),
            orNull(any(0, 1, 1000)), orNull(any(0, 1, 1000)), text(), text(),
            cell != null && random.nextInt(4) == 0 ? cell.items : orNull(list),
            orNull(any(new int[0], new int[] {1}, new int[] {2, 0, 1})),
            cell, random.nextInt(3) == 0 ? cell : cell(), Main.<Object>any(null, "a", 1, 1L),
            any('a', '\0'), orNull(new StringBuilder("b")),
            orNull(new HashMap<>(any(Map.of(), Map.of("a", 1, "", 0)))), orNull(new Point(random.nextInt(2), 1)),
        };
    }

    private static int number() { return any(0, 0, 1, 1, 2, -1, Integer.MAX_VALUE); }
    private static String text() { return orNull(any("", "a", "1", new String("a"), " 0")); }

    private static Cell cell() {
        Cell cell = new Cell(random.nextInt(3));
        cell.limit = orNull(1);
        cell.next = orNull(new Cell(1));
        return orNull(cell);
    }

    @SafeVarargs private static <T> T any(T... all) { return all[random.nextInt(all.length)]; }
    private static <T> T orNull(T value) { return random.nextInt(6) == 0 ? null : value; }
}
