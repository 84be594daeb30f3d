//! The meaning of C#'s modifiers, and the effects of its commonest library calls.

use unfactor_ir::{
    Calls, Extensions, ForeignNames, Hooks, Library, Sizes, Spelling, Synonym, Traits as T,
};

use super::definitions;

pub static LIBRARY: Library = Library {
    calls: CALLS,
    sizes: Sizes {
        counts: "Count Length",
        empty: "",
        filled: "Any",
        uncounted: "IEnumerable IOrderedEnumerable",
    },
    iteration: None,
    definitions: definitions::ALL,
    definition_prefix: definitions::PREFIX,
    synonyms: &[("Invoke", Synonym::Invoke), ("Value", Synonym::Unwrapped)],
    collection_literals: &[
        ("[] Span ReadOnlySpan", "[]"),
        ("List IList ICollection", "List"),
        ("HashSet", "HashSet"),
        ("Dictionary", "Dictionary"),
    ],
    accessor_names: |_| None,
    function_types: "Func Action Predicate Comparison Converter",
    foreign_names: |_| ForeignNames::default(),
    inert_modifiers: "readonly const static abstract sealed virtual override new partial get set \
        init private protected internal this",
    call_form_modifiers: "",
    inert_annotations: "SuppressMessage",
    inert_directives: "region endregion",
    conditional_directives: "if elif else endif",
    nullness_annotations: "AllowNull DisallowNull MaybeNull NotNull NotNullWhen MaybeNullWhen \
        NotNullIfNotNull MemberNotNull CanBeNull",
    compiler_annotations: "Obsolete Pure MethodImpl DebuggerStepThrough DoesNotReturn",
    ordering_annotations: "StructLayout",
    checked_exceptions: "",
    overflow_contexts: "checked_statement checked_expression",
    constant_constructs: "default_expression sizeof_expression",
    caller_annotation: "CallerMemberName",
    volatile_mark: "volatile",
    late_modifier: "",
    constant_modifier: "const",
    generating_modifiers: "",
    companion_modifier: "",
    constructor_keyword: "",
    deferring: "async yield_statement goto_statement",
    suspending_modifier: "async",
    await_options: "ConfigureAwait",
    result_takers: "Run StartNew ContinueWith Invoke InvokeAsync Throws Catch DoesNotThrow",
    unwritten_imports: "",
    symmetric_calls: "Equals",
    inspectors: "ToString Format Join Concat Append AppendFormat Write WriteLine Contains ContainsValue \
        IndexOf SequenceEqual",
    null_takers: "Equals ReferenceEquals Compare Concat IsNullOrEmpty IsNullOrWhiteSpace",
    universal_methods: "ToString Equals GetHashCode GetType MemberwiseClone nameof",
    hooks: &[
        Hooks {
            under: "",
            names: "Main PrintMembers Deconstruct GetEnumerator GetAsyncEnumerator GetAwaiter \
                ShouldSerialize* ConfigureServices InvokeAsync",
        },
        Hooks { under: "IEnumerable", names: "Add" },
        Hooks { under: "IDisposable IAsyncDisposable", names: "Dispose DisposeAsync" },
        Hooks {
            under: "MonoBehaviour ScriptableObject",
            names: "Awake Start Update FixedUpdate LateUpdate OnEnable OnDisable OnDestroy OnGUI \
                OnValidate OnCollisionEnter OnCollisionExit OnTriggerEnter OnTriggerExit",
        },
        Hooks { under: "Controller ControllerBase PageModel Hub", names: "*" },
    ],
    query_verbs: "Get Is Has",
    lookups: "GetMethod GetField GetProperty GetMember GetEvent Parse TryParse Invoke \
        OnPropertyChanged RaisePropertyChanged MemberData TestCaseSource DynamicData \
        StartCoroutine StopCoroutine InvokeRepeating SendMessage BroadcastMessage",
    relative_lookups: "",
    class_getters: "GetType",
    naming_annotations: "JsonProperty JsonInclude DataMember XmlElement XmlAttribute Column \
        FromQuery FromRoute FromForm FromHeader SerializeField RelayCommand ObservableProperty Parameter",
    publishing_annotations: "Serializable Table XmlRoot",
    component_annotations: "",
    handler_annotations: "OnSerializing OnSerialized OnDeserializing OnDeserialized",
    wrapping_annotations: "Authorize AllowAnonymous ValidateAntiForgeryToken",
    native_modifier: "",
    nameless_delegates: "",
    default_imports: "System System.Collections.Generic System.Linq",
    files_name_classes: false,
    has_properties: true,
    calls_values: true,
    has_method_groups: true,
    has_top_level_members: false,
    extensions: Extensions::InPackages,
    inherits_defaults: false,
    inherits_from_interfaces: false,
    erases_type_arguments: false,
    copies_static_fields: true,
    protected_includes_package: false,
    compares_null_numbers: true,
    null_skips_chain: true,
    initializes_before_parent: true,
    breaks_from_switch: true,
    switch_may_miss: true,
    has_distinct_labels: false,
    joins_catches: false,
    lambdas_give_last: false,
    packages_nest: true,
    has_global_imports: true,
    overrides_silently: false,
    boxes_numbers: false,
    checks_nulls: false,
    narrows_tested: false,
    compares_by_identity: false,
    equality_reads: false,
    captures_values: false,
    returns_through_lambdas: false,
    infers_constants: false,
    comparison_prefix: "operator",
    null_posers: "MonoBehaviour ScriptableObject GameObject Transform RectTransform Rigidbody Rigidbody2D \
        Collider Collider2D Renderer SpriteRenderer Animator AudioSource Camera",
    template_takers: "FormattableString IFormattable Invariant FromSql FromSqlInterpolated SqlQuery ExecuteSql \
        ExecuteSqlAsync ExecuteSqlInterpolated ExecuteSqlInterpolatedAsync ExecuteSqlCommand \
        ExecuteSqlCommandAsync",
    dynamic_type: "dynamic",
    backing_field: "field",
    spelling: Spelling {
        parameter: "{type} {name}",
        local: "{type} {name} = {value};",
        cast: "({type}){value}",
        number_cast: "({type}){value}",
        lock: "lock ({value})",
        inherited: "base",
        outer: "",
        terminator: ";",
        by_reference: "ref",
        overridable: "virtual",
        overrides: "override",
        hiding: "new virtual",
        computed: " => {value};",
        stored: " { get; } = {value};",
        boolean: "bool",
        type_follows: false,
    },
};

pub const COLLECTIONS: &str = "List IList IReadOnlyList ICollection IReadOnlyCollection HashSet ISet \
    SortedSet Queue Stack LinkedList IEnumerable IOrderedEnumerable []";
const MAPS: &str =
    "Dictionary IDictionary IReadOnlyDictionary SortedDictionary ConcurrentDictionary";
const QUERIES: &str = "IQueryable IOrderedQueryable DbSet";
pub const NUMBERS: &str =
    "int long short byte sbyte ushort uint ulong nint nuint double float decimal boolean char";
const TIMES: &str = "DateTime DateTimeOffset DateOnly TimeSpan";

const READS_EACH: T = T::READS.union(T::EACH);
const CHANGES: T = T::READS.union(T::MUTATES);
const COPIES: T = T::READS.union(T::FRESH);
const TRANSLATES: T = T::UNKNOWN.union(T::TRANSLATES);
const DEFERS: T = T::LAZY.union(T::EACH);

#[rustfmt::skip]
const CALLS: &[Calls] = &[
    Calls::new("String", "Length IndexOf LastIndexOf CompareTo Compare", T::PURE, "int"),
    Calls::new("String", "Equals StartsWith EndsWith Contains IsNullOrEmpty IsNullOrWhiteSpace", T::PURE, "boolean"),
    Calls::new("String", "Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Replace PadLeft PadRight Empty", T::PURE, "String"),
    Calls::new("String", "Substring Remove Insert", T::THROWS, "String"),
    Calls::new("String", "Format Join Concat", T::READS, "String"),
    Calls::new("String", "Split", T::FRESH, "String[]"),
    Calls::new("String", "ToCharArray", T::FRESH, "char[]"),
    Calls::new("Math MathF", "Min Max Abs Round Ceiling Floor Truncate", T::PURE, "$arg"),
    Calls::new("Math", "Clamp", T::THROWS, "$arg"),
    Calls::new("Math", "Sqrt Pow Exp Log Sin Cos PI", T::PURE, "double"),
    Calls::new(NUMBERS, "Parse", T::THROWS, "$this"),
    Calls::new(NUMBERS, "MaxValue MinValue NaN ToUpper ToLower Round", T::PURE, "$this"),
    Calls::new(NUMBERS, "Value GetValueOrDefault", T::THROWS, "$this"),
    Calls::new(NUMBERS, "HasValue Equals IsNaN IsDigit IsLetter IsLetterOrDigit IsWhiteSpace IsUpper", T::PURE, "boolean"),
    Calls::new(NUMBERS, "ToString", T::PURE, "String"),
    Calls::new("Convert", "ToInt32 ToInt64 ToDouble ToDecimal", T::THROWS, ""),
    Calls::new(TIMES, "Now UtcNow Today", T::VOLATILE, "$this"),
    Calls::new(TIMES, "Parse new", T::THROWS, "$this"),
    Calls::new(TIMES, "AddDays AddHours AddMinutes AddSeconds FromSeconds FromMinutes FromMilliseconds Date Zero", T::PURE, "$this"),
    Calls::new("Stopwatch Environment", "Elapsed ElapsedMilliseconds ElapsedTicks GetTimestamp TickCount TickCount64", T::VOLATILE, ""),
    Calls::new("Random Guid", "Next NextDouble NewGuid", T::VOLATILE, ""),
    Calls::new("Console", "Write WriteLine", CHANGES.union(T::OVERLOADED), ""),
    Calls::new("Console TextReader StreamReader StringReader", "ReadLine Read", CHANGES, ""),
    Calls::new("CultureInfo StringComparison StringComparer", "InvariantCulture Ordinal OrdinalIgnoreCase", T::PURE, ""),
    Calls::new("[]", "Length", T::PURE, "int"),
    Calls::new(COLLECTIONS, "Count IndexOf FindIndex", READS_EACH, "int"),
    Calls::new(COLLECTIONS, "Contains Any All Exists SequenceEqual", READS_EACH, "boolean"),
    Calls::new(COLLECTIONS, "First Last Single ElementAt Peek", READS_EACH.union(T::THROWS), "$0"),
    Calls::new(COLLECTIONS, "FirstOrDefault LastOrDefault SingleOrDefault Find", READS_EACH, "$0"),
    Calls::new(COLLECTIONS, "Sum Min Max Average", READS_EACH, ""),
    Calls::new(COLLECTIONS, "Where OrderBy OrderByDescending ThenBy Distinct Take Skip TakeWhile SkipWhile Concat Except Union", DEFERS, "IEnumerable<$0>"),
    Calls::new(COLLECTIONS, "Select SelectMany GroupBy Zip OfType Cast", DEFERS, "IEnumerable"),
    Calls::new(COLLECTIONS, "ToList ToHashSet FindAll GetRange", COPIES.union(T::EACH), "List<$0>"),
    Calls::new(COLLECTIONS, "ToArray Clone", COPIES, "$0[]"),
    Calls::new(COLLECTIONS, "new ToDictionary GetEnumerator", COPIES.union(T::EACH), ""),
    Calls::new(COLLECTIONS, "Add AddRange AddFirst AddLast Insert Enqueue Push Clear Remove RemoveAt RemoveAll Sort", CHANGES.union(T::EACH), ""),
    Calls::new(COLLECTIONS, "Dequeue Pop", CHANGES.union(T::THROWS), "$0"),
    Calls::new(COLLECTIONS, "ForEach", READS_EACH.union(T::UNKNOWN), ""),
    Calls::new(MAPS, "Count", T::READS, "int"),
    Calls::new(MAPS, "ContainsKey ContainsValue TryGetValue", T::READS, "boolean"),
    Calls::new(MAPS, "GetValueOrDefault", T::READS, "$1"),
    Calls::new(MAPS, "Keys", T::PURE, "ICollection<$0>"),
    Calls::new(MAPS, "Values", T::PURE, "ICollection<$1>"),
    Calls::new(MAPS, "Add TryAdd Remove Clear", CHANGES, ""),
    Calls::new(MAPS, "new", COPIES, ""),
    Calls::new("KeyValuePair Entry", "Key", T::PURE, "$0"),
    Calls::new("KeyValuePair Entry", "Value", T::PURE, "$1"),
    Calls::new("IEnumerator", "MoveNext", CHANGES, "boolean"),
    Calls::new("IEnumerator", "Current", T::READS, "$0"),
    Calls::new("StringBuilder", "Append AppendLine AppendFormat Insert Clear Remove", CHANGES.union(T::OVERLOADED).union(T::CHAINS), "$this"),
    Calls::new("StringBuilder", "Length", T::READS, "int"),
    Calls::new("StringBuilder Object", "new", COPIES, ""),
    Calls::new("Array", "Sort Reverse Fill Clear", CHANGES, ""),
    Calls::new(QUERIES, "Where Select SelectMany OrderBy OrderByDescending ThenBy ThenByDescending GroupBy Join Include Skip Take Distinct AsNoTracking", TRANSLATES, "IQueryable"),
    Calls::new(QUERIES, "Any All Count First FirstOrDefault Single SingleOrDefault Sum Min Max AnyAsync AllAsync CountAsync FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync SumAsync", TRANSLATES, ""),
    Calls::new("Debug", "Assert Write WriteLine WriteLineIf Print", T::UNKNOWN.union(T::OPTIONAL), ""),
    Calls::new("", "OnPropertyChanged RaisePropertyChanged NotifyPropertyChanged SetProperty", T::UNKNOWN.union(T::NAMES_CALLER), ""),
    Calls::new("Nullable", "GetUnderlyingType", T::PURE, "Type"),
    Calls::new("Path", "GetFileName GetFileNameWithoutExtension GetExtension GetDirectoryName", T::PURE, "String"),
    Calls::new("", "ReferenceEquals", T::PURE, "boolean"),
    Calls::new("", "nameof", T::QUOTES, "String"),
    Calls::new("*", "ToString", T::READS, "String"),
    Calls::new("*", "GetType", T::PURE, "Type"),
];
