import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.refactoringminer.api.Refactoring;
import org.refactoringminer.api.RefactoringHandler;
import org.refactoringminer.rm1.GitHistoryRefactoringMinerImpl;

/**
 * Times RefactoringMiner on each commit, once the JVM is warm.
 *
 * <p>Arguments: a git folder, how many of the commits to warm up on, and the commits.
 */
public class Peer {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] arguments) throws Exception {
        List<String> commits = List.of(arguments).subList(2, arguments.length);
        int warmUp = Math.min(Integer.parseInt(arguments[1]), commits.size());
        File folder = new File(arguments[0]);
        try (Repository repository = new FileRepositoryBuilder().setGitDir(folder).build()) {
            for (String commit : commits.subList(0, warmUp)) {
                detect(repository, commit);
            }
            for (String commit : commits) {
                // This thread's time leaves out the compiler's and the collector's.
                long started = THREADS.getCurrentThreadCpuTime();
                String outcome = detect(repository, commit);
                long nanoseconds = THREADS.getCurrentThreadCpuTime() - started;
                System.out.println("timed " + commit + " " + nanoseconds + " " + outcome);
            }
        }
        System.exit(0);
    }

    /** The number of refactorings, or "failed". */
    private static String detect(Repository repository, String commit) {
        String[] outcome = {"0"};
        RefactoringHandler handler = new RefactoringHandler() {
            @Override
            public void handle(String id, List<Refactoring> refactorings) {
                outcome[0] = Integer.toString(refactorings.size());
            }

            @Override
            public void handleException(String id, Exception cause) {
                outcome[0] = "failed";
            }
        };
        new GitHistoryRefactoringMinerImpl().detectAtCommit(repository, commit, handler);
        return outcome[0];
    }
}
