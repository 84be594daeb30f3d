import java.io.File;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.refactoringminer.api.Refactoring;
import org.refactoringminer.api.RefactoringHandler;
import org.refactoringminer.rm1.GitHistoryRefactoringMinerImpl;

/**
 * Runs and times RefactoringMiner on each commit, once the JVM is warm.
 *
 * <p>Arguments: a git folder, how many of the commits to warm up on, and the commits. It prints
 * "started", then for each commit lines of "found", type and description, and one of "done" or
 * "failed", commit and nanoseconds. Tabs part the fields.
 */
public class Peer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    public static void main(String[] arguments) throws Exception {
        List<String> commits = List.of(arguments).subList(2, arguments.length);
        int warmUp = Math.min(Integer.parseInt(arguments[1]), commits.size());
        File folder = new File(arguments[0]);
        try (Repository repository = new FileRepositoryBuilder().setGitDir(folder).build()) {
            for (String commit : commits.subList(0, warmUp)) {
                detect(repository, commit, new ArrayList<>());
            }
            OUT.println("started");
            for (String commit : commits) {
                // This thread's time leaves out the compiler's and the collector's.
                long started = THREADS.getCurrentThreadCpuTime();
                List<Refactoring> found = new ArrayList<>();
                String outcome = detect(repository, commit, found) ? "done" : "failed";
                long nanoseconds = THREADS.getCurrentThreadCpuTime() - started;
                for (Refactoring one : found) {
                    OUT.println("found\t" + one.getName() + "\t" + one.toString().replaceAll("\\s+", " "));
                }
                OUT.println(outcome + "\t" + commit + "\t" + nanoseconds);
            }
        }
        System.exit(0);
    }

    /** Adds the commit's refactorings to {@code found}, and says whether it succeeded. */
    private static boolean detect(Repository repository, String commit, List<Refactoring> found) {
        boolean[] succeeded = {true};
        RefactoringHandler handler = new RefactoringHandler() {
            @Override
            public void handle(String id, List<Refactoring> refactorings) {
                found.addAll(refactorings);
            }

            @Override
            public void handleException(String id, Exception cause) {
                succeeded[0] = false;
            }
        };
        new GitHistoryRefactoringMinerImpl().detectAtCommit(repository, commit, handler);
        return succeeded[0];
    }
}
