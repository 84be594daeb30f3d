//! What the frameworks that Java and Kotlin share do with a class.

use unfactor_ir::Hooks;

pub const HANDLER_ANNOTATIONS: &str = "PostConstruct PreDestroy Scheduled EventListener Subscribe ExceptionHandler \
    RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping";
pub const WRAPPING_ANNOTATIONS: &str = "Transactional Async Cacheable Retryable Validated PreAuthorize Secured \
    RolesAllowed";

/// Spring Data makes a query of each one's name.
pub const REPOSITORY_METHODS: Hooks = Hooks {
    under: "JpaRepository CrudRepository PagingAndSortingRepository MongoRepository",
    names: "*",
};

/// What Maven's Surefire and Failsafe run by default.
pub const SUITES: &[&str] = &["Test* *Test *Tests *TestCase", "IT* *IT *ITCase"];
