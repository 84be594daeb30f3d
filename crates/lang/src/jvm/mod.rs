//! What Java and Kotlin share: the platform's classes of values, and what frameworks do with a class.

mod binders;

use unfactor_ir::{Calls, Hooks, Iteration, Traits as T};

pub use self::binders::BINDERS;

pub const ITERATION: Iteration = Iteration { start: "iterator", has_more: "hasNext", next: "next" };
pub const LOOKUPS: &str = "getMethod getDeclaredMethod getField getDeclaredField newUpdater findVarHandle \
    findVirtual findStatic setField valueOf enumValueOf MethodSource FieldSource EnumSource \
    dataProvider dependsOnMethods fallbackMethod initMethod destroyMethod mappedBy MapsId ToString EqualsAndHashCode \
    JsonIgnoreProperties JsonPropertyOrder";
pub const NAMING_ANNOTATIONS: &str = "Bean Entity JsonProperty Expose XmlElement XmlAttribute Column JoinColumn \
    RequestParam RequestHeader RequestPart PathVariable CookieValue ColumnInfo PrimaryKey MethodSource \
    FieldSource DataProvider FXML JavascriptInterface Resource";
pub const PUBLISHING_ANNOTATIONS: &str = "Serializable JsonClass Entity Embeddable MappedSuperclass Document \
    XmlRootElement ConfigurationProperties";
pub const COMPONENT_ANNOTATIONS: &str =
    "Component Service Repository Controller RestController Named";
pub const HANDLER_ANNOTATIONS: &str = "PostConstruct PreDestroy Scheduled EventListener Subscribe ExceptionHandler \
    RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
pub const WRAPPING_ANNOTATIONS: &str = "Transactional Async Cacheable Retryable Validated PreAuthorize Secured \
    RolesAllowed";

/// Spring Data makes a query of each one's name.
pub const REPOSITORY_METHODS: Hooks = Hooks::under(binders::REPOSITORIES, "*");

/// What Maven's Surefire and Failsafe run by default.
pub const SUITES: &[&str] = &["Test* *Test *Tests *TestCase", "IT* *IT *ITCase"];

pub const KNOWN_PACKAGES: &str = "java.* kotlin.* com.google.common.* org.apache.commons.* org.springframework.util.* android.text.*";
pub const TAKING_CALLS: &str = "read* next* poll pop take receive";
pub const REMOVING_CALLS: &str =
    "remove*Listener remove*Observer remove*Callback removeCallback* unregister* unsubscribe";
pub const MAKING_CALLS: &str = "new* create* make* generate* random* allocate* open* build copy* clone \
    increment* getAnd* *AndGet";
pub const FALLBACK_TAKERS: &str =
    "orElse getOrDefault putIfAbsent requireNonNullElse firstNonNull defaultIfNull";
pub const UNSHARED_TYPES: &str =
    "SimpleDateFormat DateFormat DecimalFormat NumberFormat MessageFormat MessageDigest Cipher Mac";
pub const CLOCKS: &str = "now currentTimeMillis nanoTime Date GregorianCalendar";
pub const MOMENTARY_NAMES: &str = "current* random*";

pub fn names_constant(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// A property's name as its accessors have it.
pub fn capitalised(name: &str) -> String {
    let mut name = name.to_owned();
    name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    name
}

/// `R` holds the numbers that Android gives to resources.
pub const CONSTANTS: &[(&str, &str)] =
    &[("R", "*"), ("File", "separator separatorChar pathSeparator pathSeparatorChar")];

const DECIMALS: &str = "BigDecimal BigInteger";
const TIMES: &str = "LocalDate LocalTime LocalDateTime Instant Duration ZonedDateTime";

#[rustfmt::skip]
pub const CALLS: &[Calls] = &[
    Calls::new(DECIMALS, "add subtract multiply negate abs min max valueOf ZERO ONE TEN", T::PURE, "$this"),
    Calls::new(DECIMALS, "divide setScale new", T::THROWS, "$this"),
    Calls::new(DECIMALS, "compareTo signum intValue", T::PURE, "int"),
    Calls::new(TIMES, "now", T::VOLATILE, "$this"),
    Calls::new(TIMES, "parse of", T::THROWS, "$this"),
    Calls::new(TIMES, "plus minus plusDays minusDays plusMonths plusSeconds ofNanos ofMillis ofSeconds ofMinutes ofHours ofDays", T::PURE, "$this"),
    Calls::new(TIMES, "getSeconds toSeconds toMinutes toHours toDays getEpochSecond", T::PURE, "long"),
    Calls::new(TIMES, "toMillis toNanos toEpochMilli", T::THROWS, "long"),
    Calls::new(TIMES, "isBefore isAfter equals", T::PURE, "boolean"),
    Calls::new("Pattern", "compile", T::THROWS, "Pattern"),
    Calls::new("Pattern", "asPredicate", T::PURE, "Predicate<String>"),
    Calls::new("Pattern", "matcher", T::FRESH, "Matcher"),
    Calls::new("Path Paths", "of get", T::THROWS, "Path"),
    Calls::new("TimeUnit", "toNanos toMillis toSeconds toMinutes convert", T::PURE, "long"),
    Calls::new("TimeUnit", "NANOSECONDS MICROSECONDS MILLISECONDS SECONDS MINUTES HOURS DAYS", T::PURE, "TimeUnit"),
    Calls::new("ZoneId ZoneOffset", "of", T::THROWS, "$this"),
    Calls::new("Calendar", "getInstance", T::VOLATILE.union(T::FRESH), "$this"),
    Calls::new("ByteBuffer", "getChar getShort getInt getLong getFloat getDouble", T::READS.union(T::MUTATES).union(T::THROWS), ""),
    Calls::new("Charset", "forName", T::THROWS, "$this"),
    Calls::new("URI", "create", T::THROWS, "$this"),
    Calls::new("UUID", "fromString", T::THROWS, "$this"),
    Calls::new("System", "lineSeparator", T::PURE, "String"),
    Calls::new("ImmutableList ImmutableSet ImmutableMap", "of", T::THROWS, ""),
];

pub const UNWRITTEN_SUPERTYPES: &[(&str, &str)] = &[
    ("String", "CharSequence Comparable Serializable Constable ConstantDesc"),
    ("[]", "Cloneable Serializable"),
    ("Nothing", "*"),
    ("record", "Record"),
    ("annotation", "Annotation"),
];
