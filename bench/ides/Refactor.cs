// Has Roslyn refactor the C# files of a folder at random places, and prints each result as a line of JSON.
// Arguments: the folder, a seed, how many results of each action, and the actions.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CodeActions;
using Microsoft.CodeAnalysis.CodeRefactorings;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Rename;
using Microsoft.CodeAnalysis.Text;

const int TriesForEach = 400;

var (folder, random, wanted) = (args[0], new Random(int.Parse(args[1])), int.Parse(args[2]));
var project = Load(folder);
var offers = Providers().ToDictionary(NameOf, it => (Offer)((document, span) => Ask(it, document, span)));
offers["Rename"] = Rename;
var left = args[3..].ToDictionary(it => it, _ => wanted);
// Each statement and member is as likely as any other, whatever the size of its file.
var places = project.Documents
    .SelectMany(it => it.GetSyntaxRootAsync().Result.DescendantNodes().Where(IsPlace).Select(node => (it, node)))
    .ToList();
var seen = new HashSet<string>();
for (var tries = 0; tries < TriesForEach * wanted && left.Values.Any(it => it > 0); tries++)
{
    var (document, node) = places[random.Next(places.Count)];
    var span = SpanIn(node);
    foreach (var action in left.Keys.Where(it => left[it] > 0).Order().ToList())
    {
        try
        {
            if (await offers[action](document, span) is var (title, solution) && await Changes(solution) is { } files
                && seen.Add(string.Concat(files.Values)))
            {
                Console.WriteLine(JsonSerializer.Serialize(new { action, title, files }));
                left[action]--;
            }
        }
        // Some actions need a dialog or an editor.
        catch (Exception) { }
    }
}

static bool IsPlace(SyntaxNode node) =>
    node is MemberDeclarationSyntax and not BaseNamespaceDeclarationSyntax or StatementSyntax and not BlockSyntax;

static bool IsWorthSelecting(SyntaxNode node) =>
    node is ExpressionSyntax and not TypeSyntax and not ThisExpressionSyntax
    && !(node is LiteralExpressionSyntax literal && literal.Token.IsKeyword());

static Project Load(string folder)
{
    var framework = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll");
    var project = new AdhocWorkspace().AddProject("Subject", LanguageNames.CSharp)
        .WithCompilationOptions(new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true))
        .AddMetadataReferences(framework.Where(it => !it.Contains("Native")).Select(it => MetadataReference.CreateFromFile(it)));
    string[] implied = ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading", "System.Threading.Tasks"];
    project = project.AddDocument("Implied.cs", string.Concat(implied.Select(it => $"global using {it};"))).Project;
    foreach (var file in Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories).Order())
    {
        var folders = Path.GetRelativePath(folder, file).Split(Path.DirectorySeparatorChar)[..^1];
        project = project.AddDocument(Path.GetFileName(file), File.ReadAllText(file), folders, file).Project;
    }
    return project;
}

static IEnumerable<CodeRefactoringProvider> Providers() =>
    from name in new[] { "Microsoft.CodeAnalysis.Features", "Microsoft.CodeAnalysis.CSharp.Features" }
    from type in Assembly.Load(name).GetTypes()
    where type.GetCustomAttribute<ExportCodeRefactoringProviderAttribute>()?.Languages.Contains(LanguageNames.CSharp) == true
    where type.GetConstructor([]) != null
    select (CodeRefactoringProvider)Activator.CreateInstance(type);

static string NameOf(CodeRefactoringProvider provider) =>
    provider.GetType().Name.Replace("CSharp", "").Replace("CodeRefactoringProvider", "").Replace("RefactoringProvider", "");

// What someone might select: some statements, a part of one, or nothing but a place.
TextSpan SpanIn(SyntaxNode node)
{
    var parts = node.DescendantNodes(it => it == node || !IsPlace(it)).Where(IsWorthSelecting).ToList();
    var names = node.DescendantTokens(it => it == node || !IsPlace(it)).Where(it => it.IsKind(SyntaxKind.IdentifierToken)).ToList();
    var following = (node.Parent as BlockSyntax)?.Statements.Where(it => it.SpanStart >= node.SpanStart).Take(5).ToList();
    var operators = parts.OfType<BinaryExpressionSyntax>().Select(it => it.OperatorToken).ToList();
    return random.Next(5) switch
    {
        0 when parts.Count > 0 => parts[random.Next(parts.Count)].Span,
        1 when names.Count > 0 => new TextSpan(names[random.Next(Math.Min(names.Count, 3))].SpanStart, 0),
        2 when following != null => TextSpan.FromBounds(node.SpanStart, following[random.Next(following.Count)].Span.End),
        3 when operators.Count > 0 => new TextSpan(operators[random.Next(operators.Count)].SpanStart, 0),
        _ => new TextSpan(node.SpanStart, 0),
    };
}

async Task<(string, Solution)?> Ask(CodeRefactoringProvider provider, Document document, TextSpan span)
{
    var actions = new List<CodeAction>();
    await provider.ComputeRefactoringsAsync(new CodeRefactoringContext(document, span, actions.Add, default));
    var title = new List<string>();
    while (actions.Count > 0)
    {
        var action = actions[random.Next(actions.Count)];
        title.Add(action.Title);
        actions = [.. action.NestedActions];
        if (actions.Count == 0)
        {
            var changes = (await action.GetOperationsAsync(default)).OfType<ApplyChangesOperation>();
            return action.Title.Contains("may change") ? null : (string.Join(": ", title), changes.Single().ChangedSolution);
        }
    }
    return null;
}

async Task<(string, Solution)?> Rename(Document document, TextSpan span)
{
    var model = await document.GetSemanticModelAsync();
    var declaration = (await document.GetSyntaxRootAsync()).FindToken(span.Start).Parent;
    var symbol = model.GetDeclaredSymbol(declaration);
    if (!span.IsEmpty || symbol is not { CanBeReferencedByName: true, Kind: not (SymbolKind.Namespace or SymbolKind.TypeParameter or SymbolKind.Label) })
    {
        return null;
    }
    // A name that shares no word with the old one, so that only the code can tell.
    var name = char.IsUpper(symbol.Name[0]) ? "Zebra" : "zebra";
    return ($"Rename {symbol.Kind} {symbol.Name}", await Renamer.RenameSymbolAsync(project.Solution, symbol, default, name));
}

// The new text of each changed file, unless the change brought an error or Roslyn warns of it.
async Task<Dictionary<string, string>> Changes(Solution solution)
{
    var changed = solution.GetProject(project.Id);
    var changes = changed.GetChanges(project);
    var files = changes.GetRemovedDocuments().ToDictionary(it => PathOf(project.GetDocument(it)), _ => (string)null);
    foreach (var id in changes.GetChangedDocuments().Concat(changes.GetAddedDocuments()))
    {
        var (before, after) = (project.GetDocument(id), changed.GetDocument(id));
        // A tree may be right and its text wrong, so the text is parsed again.
        var text = (await after.GetTextAsync()).ToString();
        changed = after.WithText(SourceText.From(text)).Project;
        var remarks = (await after.GetSyntaxRootAsync()).GetAnnotatedNodesAndTokens(WarningAnnotation.Kind, ConflictAnnotation.Kind);
        if (remarks.Any() || await Errors(before) > 0 || await Errors(changed.GetDocument(id)) > 0)
        {
            return null;
        }
        files[PathOf(before ?? after)] = null;
        files[PathOf(after)] = text;
    }
    return files.Count > 0 ? files : null;
}

static string PathOf(Document document) => string.Join('/', [.. document.Folders, document.Name]);

static async Task<int> Errors(Document document) =>
    document == null ? 0 : (await document.GetSemanticModelAsync()).GetDiagnostics().Count(it => it.Severity == DiagnosticSeverity.Error);

// Gives the title and result of an action at a place, if it applies there.
delegate Task<(string, Solution)?> Offer(Document document, TextSpan span);
