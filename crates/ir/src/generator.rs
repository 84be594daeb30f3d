//! Members that no source declares, since a tool writes them during the build.

use crate::{Class, Member, Pair};

/// A tool that writes members for the classes and fields that ask for them.
#[derive(Debug)]
pub struct Generator {
    /// A word that every file has which uses it.
    pub package: &'static str,
    pub accessors: fn(Member<'_>) -> Vec<Accessor>,
    /// The names that a field may have, if it gets a method of this name.
    pub fields_behind: fn(&str) -> Vec<String>,
    pub constructors: for<'a> fn(Class<'a>) -> Vec<Constructor<'a>>,
    /// The name of the field that a class gets, if that is in all else like a written one.
    pub field_like: fn(Member<'_>, Class<'_>) -> Option<&'static str>,
}

/// A method that a [`Generator`] writes for a field.
#[derive(Debug, Clone)]
pub struct Accessor {
    pub name: String,
    pub sets: bool,
    pub visibility: &'static str,
    /// Whether it is a setter that returns its receiver.
    pub chains: bool,
    /// Whether it neither checks nor computes anything, and has no annotation of its own.
    pub is_plain: bool,
}

/// A constructor that a [`Generator`] writes.
#[derive(Debug, Clone)]
pub struct Constructor<'a> {
    /// The field that each parameter fills. They are in the order of the source.
    pub fields: Vec<Member<'a>>,
    pub visibility: &'static str,
    /// Whether it does nothing else, and has no annotation of its own.
    pub is_plain: bool,
}

impl<'a> Class<'a> {
    pub fn generated_constructors(self) -> Vec<Constructor<'a>> {
        let generator = self.file.profile().library.generator.as_ref();
        generator.map(|it| (it.constructors)(self)).unwrap_or_default()
    }
}

impl Member<'_> {
    /// The getter and setter that a tool writes for a field.
    pub fn generated_accessors(self) -> Vec<Accessor> {
        let generator = self.file().profile().library.generator.as_ref();
        generator.map(|it| (it.accessors)(self)).unwrap_or_default()
    }
}

impl Pair<Member<'_>> {
    /// The names of the accessors that are generated for both versions of a field.
    pub fn accessor_names(self) -> Vec<Pair<String>> {
        let all = self.map(Member::generated_accessors);
        let with_new = |old: &Accessor| {
            let new = all.after.iter().find(|new| new.sets == old.sets)?;
            Some(Pair::new(old.name.clone(), new.name.clone()))
        };
        all.before.iter().filter_map(with_new).collect()
    }
}
