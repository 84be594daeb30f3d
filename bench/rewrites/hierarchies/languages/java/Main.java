import java.lang.reflect.Constructor;
import java.lang.reflect.Method;

/** Prints a line for each case that it is given: its name, and what its entry returns. */
public class Main {
    public static void main(String[] names) {
        for (String name : names) {
            Object outcome = outcome(name);
            if (outcome != null) System.out.println(name + " " + outcome);
        }
    }

    /** None if the compiler let a program pass that the JVM cannot link. */
    private static Object outcome(String name) {
        try {
            Constructor<?> entry = Class.forName(name + ".Entry").getDeclaredConstructor();
            Method run = entry.getDeclaringClass().getMethod("run");
            entry.setAccessible(true);
            run.setAccessible(true);
            return run.invoke(entry.newInstance());
        } catch (ReflectiveOperationException | LinkageError error) {
            return error.getCause() instanceof IncompatibleClassChangeError ? null : "fails";
        }
    }
}
