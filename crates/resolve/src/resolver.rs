//! The resolver, and how it finds the files that may declare something.

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unfactor_ir::{Calls, Class, Constructor, Member, Name, Node, SourceFile, folder};

use crate::called_locals::Locals;
use crate::declarers::Declarers;
use crate::narrowing::Tested;
use crate::undecided::Undecided;
use crate::{Generated, Resolution, Snapshot, Type};

/// The most files that are outlined to learn what one package declares.
const MAX_PACKAGE_FILES: usize = 400;

/// Keeps the files that resolvers have read alive. Several resolvers can share one.
#[derive(Default)]
pub struct Files(typed_arena::Arena<Arc<SourceFile>>);

pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(RefCell::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone + Default> Memo<K, V> {
    /// A query that depends on itself sees the default value.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        self.0.borrow_mut().insert(key.clone(), V::default());
        let value = compute();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}

#[derive(Default)]
struct PathIndex<'a> {
    by_stem: FxHashMap<&'a str, Vec<&'a str>>,
    /// By the last word of the folder's name: `Orders` for `src/Shop.Orders`.
    by_folder: FxHashMap<&'a str, Vec<&'a str>>,
}

type ClassIndex<'a> = FxHashMap<&'a str, Vec<Class<'a>>>;

pub struct Resolver<'a> {
    pub(crate) snapshot: &'a dyn Snapshot,
    store: &'a Files,
    pub(crate) known: Vec<&'a SourceFile>,
    known_by_name: OnceCell<ClassIndex<'a>>,
    known_by_package: OnceCell<ClassIndex<'a>>,
    paths: OnceCell<PathIndex<'a>>,
    files: Memo<Name, Option<&'a SourceFile>>,
    packages: Memo<(Name, &'a str), Rc<[Class<'a>]>>,
    pub(crate) declarers: RefCell<Declarers<'a>>,
    /// By package and folder.
    pub(crate) offered: Memo<(Name, &'a str), Rc<FxHashSet<&'a str>>>,
    pub(crate) qualified: Memo<(Name, &'a str), Rc<[Class<'a>]>>,
    pub(crate) class_names: Memo<(Class<'a>, Name, Option<usize>), Option<Class<'a>>>,
    pub(crate) supertypes: Memo<Class<'a>, Rc<[Type<'a>]>>,
    pub(crate) foreign_supertypes: Memo<Class<'a>, Rc<[Type<'a>]>>,
    pub(crate) lineages: Memo<Class<'a>, Rc<[Class<'a>]>>,
    pub(crate) declared: Memo<(Class<'a>, Name), Rc<[Member<'a>]>>,
    pub(crate) members: Memo<(Class<'a>, Name), Vec<Member<'a>>>,
    pub(crate) overridden: Memo<Member<'a>, Vec<Member<'a>>>,
    pub(crate) overriders: Memo<Member<'a>, Option<Rc<[Member<'a>]>>>,
    pub(crate) changeable: Memo<Class<'a>, bool>,
    /// By language and name.
    pub(crate) entries: Memo<(&'a str, &'a str), Rc<[&'static Calls]>>,
    /// By their code.
    pub(crate) definitions: Memo<&'static str, Option<Member<'a>>>,
    /// By the root of a tree, the names of the functions and variables in it that can be called.
    pub(crate) callables: Memo<Node<'a>, Rc<FxHashSet<&'a str>>>,
    /// By the root of a tree.
    pub(crate) locals: Memo<Node<'a>, Rc<Locals<'a>>>,
    /// By the root of a tree.
    pub(crate) local_classes: Memo<Node<'a>, Rc<[Node<'a>]>>,
    /// By the root of a tree.
    pub(crate) tested: Memo<Node<'a>, Rc<Tested<'a>>>,
    /// By a member's declaration.
    pub(crate) undecided: Memo<Node<'a>, Rc<Undecided<'a>>>,
    pub(crate) resolutions: Memo<Node<'a>, Resolution<'a>>,
    pub(crate) generated: Memo<Node<'a>, Option<Generated<'a>>>,
    pub(crate) generated_constructors: Memo<Class<'a>, Rc<[Constructor<'a>]>>,
    pub(crate) types: Memo<Node<'a>, Option<Type<'a>>>,
    pub(crate) assumed_types: FxHashMap<Node<'a>, Type<'a>>,
}

impl<'a> Resolver<'a> {
    /// `known` are files of the snapshot that are at hand already, such as the changed ones. What
    /// they declare is found wherever they lie.
    pub fn new(snapshot: &'a dyn Snapshot, store: &'a Files, known: &[&'a SourceFile]) -> Self {
        Resolver {
            snapshot,
            store,
            known: known.to_vec(),
            known_by_name: OnceCell::new(),
            known_by_package: OnceCell::new(),
            paths: OnceCell::new(),
            files: Memo::default(),
            packages: Memo::default(),
            declarers: RefCell::default(),
            offered: Memo::default(),
            qualified: Memo::default(),
            class_names: Memo::default(),
            supertypes: Memo::default(),
            foreign_supertypes: Memo::default(),
            lineages: Memo::default(),
            declared: Memo::default(),
            members: Memo::default(),
            overridden: Memo::default(),
            overriders: Memo::default(),
            changeable: Memo::default(),
            entries: Memo::default(),
            definitions: Memo::default(),
            callables: Memo::default(),
            tested: Memo::default(),
            local_classes: Memo::default(),
            locals: Memo::default(),
            undecided: Memo::default(),
            resolutions: Memo::default(),
            generated: Memo::default(),
            generated_constructors: Memo::default(),
            types: Memo::default(),
            assumed_types: FxHashMap::default(),
        }
    }

    pub fn file(&self, path: &str) -> Option<&'a SourceFile> {
        self.files.get(path.into(), || self.snapshot.file(path).map(|file| self.keep(file)))
    }

    pub(crate) fn keep(&self, file: Arc<SourceFile>) -> &'a SourceFile {
        self.store.0.alloc(file)
    }

    fn paths(&self) -> &PathIndex<'a> {
        self.paths.get_or_init(|| {
            let mut index = PathIndex::default();
            for path in self.snapshot.paths() {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                index.by_stem.entry(name.split('.').next().unwrap_or(name)).or_default().push(path);
                index.by_folder.entry(last_word(folder)).or_default().push(path);
            }
            index
        })
    }

    /// Whether a file named `stem` lies in the folder of `file`.
    pub(crate) fn lies_beside(&self, stem: &str, file: &SourceFile) -> bool {
        let mut paths = self.paths().by_stem.get(stem).into_iter().flatten();
        paths.any(|path| folder(path) == folder(&file.path))
    }

    fn index_known(&self, key: fn(Class<'a>) -> &'a str) -> ClassIndex<'a> {
        let mut index = ClassIndex::default();
        for class in self.known.iter().flat_map(|file| file.all_classes()) {
            index.entry(key(class)).or_default().push(class);
        }
        index
    }

    /// The classes of that simple name in the files at hand, and in files named after `stem`.
    pub(crate) fn classes_called(&self, name: &str, stem: &str) -> Vec<Class<'a>> {
        let known = self.known_by_name.get_or_init(|| self.index_known(Class::name));
        let paths = self.paths().by_stem.get(stem).into_iter().flatten();
        let named = paths.filter_map(|path| self.file(path)).flat_map(SourceFile::all_classes);
        let mut classes: Vec<_> = named.filter(|class| class.name() == name).collect();
        classes.extend(known.get(name).into_iter().flatten());
        classes
    }

    /// The outermost classes and modules of a package, as far as they lie in the files at hand, in
    /// a folder named after it, or beside `from`.
    pub(crate) fn package(&self, package: &str, from: &'a SourceFile) -> Rc<[Class<'a>]> {
        let is_own = from.classes.iter().any(|class| class.package == package);
        let beside = if is_own { folder(&from.path) } else { "" };
        self.packages.get((package.into(), beside), || {
            let in_folder = |word| self.paths().by_folder.get(word).into_iter().flatten();
            let neighbours =
                in_folder(last_word(beside)).filter(|path| is_own && folder(path) == beside);
            let paths = neighbours.chain(in_folder(last_word(package))).take(MAX_PACKAGE_FILES);
            let near = paths.filter_map(|path| self.file(path)).flat_map(SourceFile::all_classes);
            let known = self.known_by_package.get_or_init(|| self.index_known(Class::package));
            let known = known.get(package).into_iter().flatten().copied();
            let belongs = |class: &Class<'a>| class.package() == package && class.outer().is_none();
            let mut classes: Vec<_> = near.chain(known).filter(belongs).collect();
            classes.sort();
            classes.dedup();
            classes.into()
        })
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit(['/', '.']).next().unwrap_or(name)
}
