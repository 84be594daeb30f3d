//! What the engine needs to know about C#.

use unfactor_ir::{Profile, TestVocabulary, Wording};

pub static PROFILE: Profile = Profile {
    name: "C#",
    void_type: "void",
    constructs_by_call: false,
    wording: &Wording::USUAL,
    omitted_type: "var",
    annotation_suffix: "Attribute",
    testing: &TestVocabulary {
        tests: &["Fact", "Test", "TestMethod"],
        fixtures: &[
            "SetUp",
            "TearDown",
            "OneTimeSetUp",
            "OneTimeTearDown",
            "TestInitialize",
            "TestCleanup",
        ],
        parameterized: &["Theory", "TestCase", "TestCaseSource", "DataTestMethod", "DataRow"],
        suites: &[],
        assert_throws: &["Throws", "ThrowsAsync", "ThrowsException", "ThrowsExceptionAsync"],
        assert_timeout: &[],
        assumptions: &[
            "Assume.That",
            "Skip.If",
            "Skip.IfNot",
            "Assert.SkipWhen",
            "Assert.SkipUnless",
        ],
    },
    reported_modifiers: &[
        "readonly", "const", "static", "abstract", "sealed", "virtual", "volatile", "async", "ref",
        "out", "in",
    ],
    pipeline_calls: &[
        "query_expression",
        "ForEach",
        "Where",
        "Select",
        "SelectMany",
        "Aggregate",
        "Any",
        "All",
        "Count",
        "Sum",
        "First",
        "FirstOrDefault",
        "GroupBy",
        "ToList",
        "ToArray",
        "ToDictionary",
        "RemoveAll",
    ],
    shared_types: &[("bool", "boolean"), ("string", "String"), ("object", "Object")],
    library: &super::library::LIBRARY,
};
