// Prints what javac makes of each expression in the Java files of a folder. See __init__.py.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

public class Names {
    static final PrintWriter OUT = new PrintWriter(new BufferedOutputStream(System.out));
    static final Map<Element, String> PLACES = new HashMap<>();
    static final Set<Object> UNDECIDED = new HashSet<>();
    static JavacTask task;
    static Trees trees;
    static Path folder;

    public static void main(String[] args) throws IOException {
        folder = Path.of(args[0]);
        var compiler = ToolProvider.getSystemJavaCompiler();
        var paths = Files.walk(folder).filter(it -> Files.isRegularFile(it) && !it.endsWith("module-info.java")).toList();
        var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(paths);
        // A missing library is no reason to stop.
        var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "" + Integer.MAX_VALUE);
        task = (JavacTask) compiler.getTask(null, null, Names::note, options, null, files);
        trees = Trees.instance(task);
        var units = task.parse();
        task.analyze();
        units.forEach(unit -> new Declarations().scan(unit, null));
        units.forEach(unit -> new Expressions().scan(unit, null));
        OUT.flush();
    }

    /** javac names a member even where it cannot choose or reach one, or where they may not both exist. */
    static void note(Diagnostic<? extends JavaFileObject> error) {
        if (error.getCode().matches(".*(ref\\.ambiguous|cant\\.apply|\\.access|non-static|static\\.intf).*")) {
            UNDECIDED.add(List.of(error.getSource().toUri(), error.getLineNumber()));
        } else if (error.getCode().matches(".*(name\\.clash|array\\.and\\.varargs|already\\.defined|override\\.(static|meth|weaker)).*")) {
            UNDECIDED.add(error.getSource().toUri());
        }
    }

    static boolean isUndecided(TreePath path) {
        var source = path.getCompilationUnit().getSourceFile().toUri();
        long line = path.getCompilationUnit().getLineMap().getLineNumber(start(path));
        return UNDECIDED.contains(source) || UNDECIDED.contains(List.of(source, line));
    }

    static String file(TreePath path) {
        return folder.relativize(Path.of(path.getCompilationUnit().getSourceFile().toUri())).toString();
    }

    static long start(TreePath path) {
        return trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), path.getLeaf());
    }

    static long end(TreePath path) {
        return trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), path.getLeaf());
    }

    /** The variables of one declaration share their start, and one may end with a comma. */
    static long inside(TreePath path) {
        if (path.getLeaf() instanceof VariableTree variable) {
            var value = variable.getInitializer();
            return Math.max(start(path), value == null ? end(path) - 2 : start(new TreePath(path, value)) - 1);
        }
        return end(path) - 1;
    }

    static class Declarations extends TreePathScanner<Void, Void> {
        @Override
        public Void scan(Tree tree, Void none) {
            if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
                var path = new TreePath(getCurrentPath(), tree);
                // What the compiler writes has no end.
                if (end(path) >= 0) {
                    PLACES.put(trees.getElement(path), file(path) + ":" + inside(path));
                }
            }
            return super.scan(tree, none);
        }
    }

    static class Expressions extends TreePathScanner<Void, Void> {
        @Override
        public Void scan(Tree tree, Void none) {
            if (tree instanceof MethodTree) {
                var path = new TreePath(getCurrentPath(), tree);
                if (end(path) >= 0 && trees.getElement(path) instanceof ExecutableElement method
                    && isSound(method) && !isUndecided(path)) {
                    OUT.println(String.join("\t", file(path), "" + end(path), "member", overridden(method), ""));
                }
            } else if (tree instanceof ExpressionTree) {
                var path = new TreePath(getCurrentPath(), tree);
                var type = trees.getTypeMirror(path);
                if (end(path) >= 0 && isSound(path) && !isUndecided(path)) {
                    var target = target(trees.getElement(path));
                    // A choice of objects takes the type that its place asks for.
                    var name = tree instanceof ConditionalExpressionTree && !type.getKind().isPrimitive() ? "" : name(type);
                    OUT.println(String.join("\t", file(path), "" + end(path), label(path), target, name));
                }
            }
            return super.scan(tree, none);
        }
    }

    /** javac guesses where a type is missing. */
    static boolean isSound(TreePath path) {
        var type = trees.getTypeMirror(path);
        List<? extends Tree> parts = path.getLeaf() instanceof MethodInvocationTree call ? call.getArguments()
            : path.getLeaf() instanceof NewClassTree creation ? creation.getArguments() : List.of();
        boolean takesMissing = trees.getElement(path) instanceof ExecutableElement callee && !isSound(callee);
        return type != null && type.getKind() != TypeKind.ERROR && !takesMissing
            && parts.stream().allMatch(it -> isSound(new TreePath(path, it)));
    }

    static boolean isSound(ExecutableElement method) {
        return method.getParameters().stream().allMatch(it -> it.asType().getKind() != TypeKind.ERROR);
    }

    static String overridden(ExecutableElement method) {
        var owner = (TypeElement) method.getEnclosingElement();
        var above = ancestors(owner.asType()).map(task.getTypes()::asElement).distinct();
        return above.flatMap(it -> ElementFilter.methodsIn(it.getEnclosedElements()).stream())
            .filter(it -> PLACES.containsKey(it) && isSound(it) && task.getElements().overrides(method, it, owner))
            .map(PLACES::get)
            .collect(Collectors.joining(" "));
    }

    static Stream<TypeMirror> ancestors(TypeMirror type) {
        return task.getTypes().directSupertypes(type).stream()
            .flatMap(it -> Stream.concat(Stream.of(it), ancestors(it)));
    }

    static String label(TreePath path) {
        var tree = path.getLeaf() instanceof MethodInvocationTree call ? call.getMethodSelect() : path.getLeaf();
        return tree instanceof IdentifierTree name ? name.getName().toString()
            : tree instanceof MemberSelectTree selection ? selection.getIdentifier().toString()
            : tree instanceof MemberReferenceTree reference ? reference.getName().toString()
            : String.valueOf(start(path));
    }

    static String target(Element element) {
        if (element == null || element.getKind() == ElementKind.PACKAGE) {
            return "";
        }
        boolean isUnwritten = PLACES.containsKey(element.getEnclosingElement());
        return PLACES.getOrDefault(element, isUnwritten ? "" : "library");
    }

    static String name(TypeMirror type) {
        return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase()
            : type.getKind() == TypeKind.ARRAY ? "[]"
            : type.getKind() == TypeKind.DECLARED ? ((DeclaredType) type).asElement().getSimpleName().toString()
            : "";
    }
}
