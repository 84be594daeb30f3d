//! The types of refactoring, under the names that RefactoringMiner gives them.

/// What a refactoring is about. Lists for people are grouped by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Level {
    Package,
    Class,
    Method,
    /// Fields, parameters and locals.
    Variable,
}

macro_rules! refactoring_types {
    ($($level:ident { $($variant:ident = $name:literal,)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum RefactoringType {
            $($($variant,)*)*
        }

        impl RefactoringType {
            pub const ALL: &[RefactoringType] = &[$($(RefactoringType::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(RefactoringType::$variant => $name,)*)*
                }
            }

            pub fn level(self) -> Level {
                match self {
                    $($(RefactoringType::$variant)|* => Level::$level,)*
                }
            }
        }
    };
}

impl RefactoringType {
    /// The type of that name, whatever its case and separators: `extract-method` will do.
    pub fn from_name(name: &str) -> Option<Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase())
        }
        Self::ALL.iter().copied().find(|kind| letters(kind.name()).eq(letters(name)))
    }
}

refactoring_types! {
    Package {
        RenamePackage = "Rename Package",
        MovePackage = "Move Package",
        MergePackage = "Merge Package",
        SplitPackage = "Split Package",
        MoveSourceFolder = "Move Source Folder",
    }
    Class {
        RenameClass = "Rename Class",
        MoveClass = "Move Class",
        MoveAndRenameClass = "Move And Rename Class",
        ExtractClass = "Extract Class",
        ExtractSubclass = "Extract Subclass",
        ExtractSuperclass = "Extract Superclass",
        ExtractInterface = "Extract Interface",
        MergeClass = "Merge Class",
        SplitClass = "Split Class",
        CollapseHierarchy = "Collapse Hierarchy",
        ReplaceAnonymousWithClass = "Replace Anonymous With Class",
        ChangeTypeDeclarationKind = "Change Type Declaration Kind",
        ChangeClassAccessModifier = "Change Class Access Modifier",
        AddClassModifier = "Add Class Modifier",
        RemoveClassModifier = "Remove Class Modifier",
        AddClassAnnotation = "Add Class Annotation",
        RemoveClassAnnotation = "Remove Class Annotation",
        ModifyClassAnnotation = "Modify Class Annotation",
    }
    Method {
        ExtractMethod = "Extract Method",
        ExtractFixture = "Extract Fixture",
        ExtractAndMoveMethod = "Extract And Move Method",
        InlineMethod = "Inline Method",
        MoveAndInlineMethod = "Move And Inline Method",
        RenameMethod = "Rename Method",
        MoveMethod = "Move Method",
        MoveAndRenameMethod = "Move And Rename Method",
        PullUpMethod = "Pull Up Method",
        PushDownMethod = "Push Down Method",
        MergeMethod = "Merge Method",
        SplitMethod = "Split Method",
        ParameterizeTest = "Parameterize Test",
        MoveCode = "Move Code",
        ChangeReturnType = "Change Return Type",
        ChangeMethodAccessModifier = "Change Method Access Modifier",
        AddMethodModifier = "Add Method Modifier",
        RemoveMethodModifier = "Remove Method Modifier",
        AddMethodAnnotation = "Add Method Annotation",
        RemoveMethodAnnotation = "Remove Method Annotation",
        ModifyMethodAnnotation = "Modify Method Annotation",
        AddThrownExceptionType = "Add Thrown Exception Type",
        RemoveThrownExceptionType = "Remove Thrown Exception Type",
        ChangeThrownExceptionType = "Change Thrown Exception Type",
        MoveAnnotation = "Move Annotation",
        InvertCondition = "Invert Condition",
        ReplaceConditionalWithTernary = "Replace Conditional With Ternary",
        ReplaceConditionalWithAssumption = "Replace Conditional With Assumption",
        MergeConditional = "Merge Conditional",
        MergeCatch = "Merge Catch",
        SplitConditional = "Split Conditional",
        ReplaceLoopWithPipeline = "Replace Loop With Pipeline",
        ReplacePipelineWithLoop = "Replace Pipeline With Loop",
        ReplaceAnonymousWithLambda = "Replace Anonymous With Lambda",
        ReplaceGenericWithDiamond = "Replace Generic With Diamond",
        TryWithResources = "Try With Resources",
        AssertThrows = "Assert Throws",
        AssertTimeout = "Assert Timeout",
    }
    Variable {
        AddParameter = "Add Parameter",
        RemoveParameter = "Remove Parameter",
        ExtractVariable = "Extract Variable",
        InlineVariable = "Inline Variable",
        RenameVariable = "Rename Variable",
        RenameParameter = "Rename Parameter",
        ChangeVariableType = "Change Variable Type",
        ChangeParameterType = "Change Parameter Type",
        ParameterizeVariable = "Parameterize Variable",
        ParameterizeAttribute = "Parameterize Attribute",
        LocalizeParameter = "Localize Parameter",
        ReplaceVariableWithAttribute = "Replace Variable With Attribute",
        ReplaceAttributeWithVariable = "Replace Attribute With Variable",
        ReorderParameter = "Reorder Parameter",
        MergeVariable = "Merge Variable",
        MergeParameter = "Merge Parameter",
        SplitVariable = "Split Variable",
        SplitParameter = "Split Parameter",
        AddParameterModifier = "Add Parameter Modifier",
        RemoveParameterModifier = "Remove Parameter Modifier",
        AddParameterAnnotation = "Add Parameter Annotation",
        RemoveParameterAnnotation = "Remove Parameter Annotation",
        ModifyParameterAnnotation = "Modify Parameter Annotation",
        AddVariableModifier = "Add Variable Modifier",
        RemoveVariableModifier = "Remove Variable Modifier",
        AddVariableAnnotation = "Add Variable Annotation",
        RemoveVariableAnnotation = "Remove Variable Annotation",
        ModifyVariableAnnotation = "Modify Variable Annotation",
        RenameAttribute = "Rename Attribute",
        ChangeAttributeType = "Change Attribute Type",
        MergeAttribute = "Merge Attribute",
        SplitAttribute = "Split Attribute",
        ExtractAttribute = "Extract Attribute",
        InlineAttribute = "Inline Attribute",
        EncapsulateAttribute = "Encapsulate Attribute",
        MoveAttribute = "Move Attribute",
        PullUpAttribute = "Pull Up Attribute",
        PushDownAttribute = "Push Down Attribute",
        MoveAndRenameAttribute = "Move And Rename Attribute",
        ReplaceAttribute = "Replace Attribute",
        ChangeAttributeAccessModifier = "Change Attribute Access Modifier",
        AddAttributeModifier = "Add Attribute Modifier",
        RemoveAttributeModifier = "Remove Attribute Modifier",
        AddAttributeAnnotation = "Add Attribute Annotation",
        RemoveAttributeAnnotation = "Remove Attribute Annotation",
        ModifyAttributeAnnotation = "Modify Attribute Annotation",
    }
}
