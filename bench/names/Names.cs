// Prints what Roslyn makes of each expression in the C# files of a folder. See __init__.py.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var options = new CSharpParseOptions(LanguageVersion.Preview);
var trees = Directory.GetFiles(args[0], "*.cs", SearchOption.AllDirectories).Order()
    .Select(it => CSharpSyntaxTree.ParseText(File.ReadAllText(it), options, Path.GetRelativePath(args[0], it)))
    .ToList();
string[] implied = ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading", "System.Threading.Tasks"];
var usings = CSharpSyntaxTree.ParseText(string.Concat(implied.Select(it => $"global using {it};")), options);
var framework = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll")
    .Where(it => !it.Contains("Native")).Select(it => MetadataReference.CreateFromFile(it));
var compilation = CSharpCompilation.Create(
    "Subject", [usings, .. trees], framework, new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));

using var output = new StreamWriter(Console.OpenStandardOutput());
foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var node in tree.GetRoot().DescendantNodes().Where(it => it is ExpressionSyntax or ConstructorInitializerSyntax))
    {
        var (symbol, type) = (model.GetSymbolInfo(node).Symbol, model.GetTypeInfo(node).Type);
        // The whole selection stands for its last name, and Roslyn guesses where a type is missing.
        var isPart = node is NullableTypeSyntax || node.Parent is MemberAccessExpressionSyntax access && access.Name == node
            || node.Parent is MemberBindingExpressionSyntax;
        var isMisfit = node is InvocationExpressionSyntax or ElementAccessExpressionSyntax or MemberAccessExpressionSyntax
            && model.GetSymbolInfo(node).CandidateReason is not (CandidateReason.None or CandidateReason.LateBound)
            || node is InvocationExpressionSyntax && model.GetOperation(node)?.Kind == OperationKind.Invalid;
        if (!isPart && !isMisfit && !Arguments(node).Any(it => model.GetTypeInfo(it.Expression).Type is IErrorTypeSymbol))
        {
            output.WriteLine(string.Join('\t', tree.FilePath, node.Span.End, Label(node), Target(symbol), Name(type)));
        }
    }
    foreach (var node in tree.GetRoot().DescendantNodes().Where(it => it is MethodDeclarationSyntax or PropertyDeclarationSyntax))
    {
        var above = Overridden(model.GetDeclaredSymbol(node)).Select(Target);
        output.WriteLine(string.Join('\t', tree.FilePath, node.Span.End, "member", string.Join(' ', above), ""));
    }
}

static IEnumerable<ISymbol> Overridden(ISymbol member)
{
    var parent = (member as IMethodSymbol)?.OverriddenMethod ?? (ISymbol)(member as IPropertySymbol)?.OverriddenProperty;
    var implemented = member.ContainingType.AllInterfaces.SelectMany(it => it.GetMembers())
        .Where(it => SymbolEqualityComparer.Default.Equals(member.ContainingType.FindImplementationForInterfaceMember(it), member));
    return parent is null ? implemented : [.. implemented, parent, .. Overridden(parent)];
}

static ArgumentSyntax[] Arguments(SyntaxNode node) =>
    [.. node.ChildNodes().OfType<ArgumentListSyntax>().SelectMany(it => it.Arguments)];

static string Label(SyntaxNode node) => (node is InvocationExpressionSyntax call ? call.Expression : node) switch
{
    SimpleNameSyntax name => name.Identifier.ValueText,
    MemberAccessExpressionSyntax access => Label(access.Name),
    MemberBindingExpressionSyntax binding => Label(binding.Name),
    ConstructorInitializerSyntax other => other.IsKind(SyntaxKind.ThisConstructorInitializer) ? "this" : "super",
    _ => node.SpanStart.ToString(),
};

static string Target(ISymbol symbol) => symbol switch
{
    null or INamespaceSymbol or IMethodSymbol { MethodKind: MethodKind.DelegateInvoke } => "",
    IMethodSymbol { ReducedFrom: { } extension } => Target(extension),
    { IsImplicitlyDeclared: true } => "",
    _ when !symbol.Locations.Any(it => it.IsInSource) => "library",
    _ => string.Join(' ', symbol.Locations.Select(it => $"{it.SourceTree?.FilePath}:{it.SourceSpan.Start}")),
};

static string Name(ITypeSymbol type) => type switch
{
    IArrayTypeSymbol => "[]",
    INamedTypeSymbol { ConstructedFrom.SpecialType: SpecialType.System_Nullable_T } it =>
        Name(it.TypeArguments[0]) is { Length: > 0 } name ? name + "?" : "",
    // It does not say whether the source has `nint` or `IntPtr`.
    { IsNativeIntegerType: true } => "",
    { SpecialType: >= SpecialType.System_Boolean and <= SpecialType.System_Double } => type.ToDisplayString(),
    { SpecialType: SpecialType.System_Void } => "void",
    INamedTypeSymbol { IsTupleType: false, TypeKind: not TypeKind.Error } => type.Name,
    _ => "",
};
