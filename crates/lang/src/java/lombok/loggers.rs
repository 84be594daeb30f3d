//! The field `log` that Lombok writes.

use unfactor_ir::{Class, Flags, Kind, Member, Role, only, type_text};

use super::annotation;

/// Each annotation, with the class and the method that make its logger.
const FACTORIES: [(&str, &str, &str); 4] = [
    ("Slf4j", "org.slf4j.LoggerFactory", "getLogger"),
    ("Log4j", "org.apache.log4j.Logger", "getLogger"),
    ("Log4j2", "org.apache.logging.log4j.LogManager", "getLogger"),
    ("CommonsLog", "org.apache.commons.logging.LogFactory", "getLog"),
];

pub(super) fn field_like(field: Member<'_>, class: Class<'_>) -> Option<&'static str> {
    const NAME: &str = "log";
    let call = field.node.child(Role::Value).filter(|it| it.kind() == Kind::Call)?;
    let named =
        only(call.children_in(Role::Argument)).filter(|it| it.kind() == Kind::ClassLiteral)?;
    let written = field.file().source(call.child(Role::Receiver)?.span());
    let names_factory = |path: &str| {
        let mut imports = field.file().imports.iter();
        written == path || written == type_text::simple(path) && imports.any(|it| it.path == path)
    };
    let (mark, ..) = FACTORIES.iter().find(|it| names_factory(it.1) && call.text() == it.2)?;
    let is_like = annotation(class.file, class.header()?, mark)?.child(Role::Argument).is_none()
        && named.type_text() == Some(field.class.name())
        && field.has(Flags::STATIC)
        && field.has(Flags::READ_ONLY)
        && field.node.is_private()
        && field.node.child(Role::Annotation).is_none()
        && class.members_named(NAME).all(|it| it.kind() != Kind::Field);
    is_like.then_some(NAME)
}
