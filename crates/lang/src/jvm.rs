//! What the frameworks that Java and Kotlin share do with a class.

use unfactor_ir::{Hooks, Iteration};

pub const ITERATION: Iteration = Iteration { start: "iterator", has_more: "hasNext", next: "next" };
pub const LOOKUPS: &str = "getMethod getDeclaredMethod getField getDeclaredField newUpdater findVarHandle \
    findVirtual findStatic setField valueOf MethodSource FieldSource EnumSource dataProvider \
    dependsOnMethods fallbackMethod initMethod destroyMethod mappedBy MapsId";
pub const NAMING_ANNOTATIONS: &str = "Bean Entity JsonProperty Expose XmlElement XmlAttribute Column JoinColumn \
    RequestParam RequestHeader RequestPart PathVariable CookieValue ColumnInfo PrimaryKey MethodSource \
    FieldSource DataProvider FXML JavascriptInterface";
pub const PUBLISHING_ANNOTATIONS: &str = "Serializable JsonClass Entity Embeddable MappedSuperclass Document \
    XmlRootElement ConfigurationProperties";
pub const COMPONENT_ANNOTATIONS: &str =
    "Component Service Repository Controller RestController Named";
pub const HANDLER_ANNOTATIONS: &str = "PostConstruct PreDestroy Scheduled EventListener Subscribe ExceptionHandler \
    RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
pub const WRAPPING_ANNOTATIONS: &str = "Transactional Async Cacheable Retryable Validated PreAuthorize Secured \
    RolesAllowed";

/// Spring Data makes a query of each one's name.
pub const REPOSITORY_METHODS: Hooks =
    Hooks::under("JpaRepository CrudRepository PagingAndSortingRepository MongoRepository", "*");

/// What Maven's Surefire and Failsafe run by default.
pub const SUITES: &[&str] = &["Test* *Test *Tests *TestCase", "IT* *IT *ITCase"];
