//! TypeScript types as Luau types.
//!
//! What TypeScript says more exactly than Roblox's own API does is widened, since Luau compares
//! tables invariantly and would reject correct code: a record is `{ [string]: any }`, a literal is
//! its primitive, and a type parameter is its constraint.

use std::{collections::BTreeSet, rc::Rc};

use conductor_api::{Api, Parameter, Signature};

use super::typescript::{Declarations, Function, Generics, Type};

const DICTIONARY: &str = "{ [string]: any }";

/// A union of this many types means "any value that Roblox can store", and Luau would demand a
/// cast at every use of it.
const WIDE_UNION: usize = 4;

/// Parameter names that Luau reserves and TypeScript does not.
const RESERVED: [&str; 8] = [
    "end", "function", "in", "local", "nil", "repeat", "then", "until",
];

#[derive(Clone)]
pub struct Translator<'a> {
    /// The classes, datatypes and enums, by their Luau names.
    known: Rc<BTreeSet<String>>,
    declarations: &'a Declarations,
    generics: Generics,
}

/// The root class is `Object`, a name that TypeScript has taken.
pub fn class_name(interface: &str) -> &str {
    if interface == "RBXObject" {
        "Object"
    } else {
        interface
    }
}

impl<'a> Translator<'a> {
    pub fn new(api: &Api, declarations: &'a Declarations) -> Self {
        let enums = api.enums.keys().map(|name| format!("Enum.{name}"));
        let others = api.classes.keys().chain(api.datatypes.keys()).cloned();
        Self {
            known: enums.chain(others).collect::<BTreeSet<_>>().into(),
            declarations,
            generics: Generics::new(),
        }
    }

    /// A translator for the scope of these type parameters.
    pub fn within(&self, generics: &Generics) -> Self {
        let mut inner = self.clone();
        inner.generics.extend(generics.iter().cloned());
        inner
    }

    /// Looks through type parameters and aliases.
    pub fn resolve<'t>(&'t self, ty: &'t Type) -> &'t Type {
        let Type::Named(name, _) = ty else {
            return ty;
        };
        let parameter = self.generics.iter().rfind(|(it, _)| it == name);
        let meaning = parameter.map(|(_, constraint)| constraint);
        match meaning.or_else(|| self.declarations.aliases.get(name)) {
            Some(meaning) => self.resolve(meaning),
            None => ty,
        }
    }

    pub fn ty(&self, ty: &Type) -> String {
        match self.resolve(ty) {
            Type::Named(name, arguments) => self.named(name, arguments),
            union @ Type::Union(_) => self.union(union),
            Type::Number(_) => "number".into(),
            Type::Tuple(_) => "{ any }".into(),
            Type::Function(function) => self.callback(function).function_type(),
            Type::Object => DICTIONARY.into(),
            Type::Lookup(table) if table.ends_with("Instances") || table == "S" => {
                "Instance".into()
            }
            Type::Constructor(_) | Type::Lookup(_) | Type::Opaque => "any".into(),
        }
    }

    fn named(&self, name: &str, arguments: &[Type]) -> String {
        match (name, arguments) {
            ("boolean" | "buffer" | "number" | "string" | "thread", _) => name.into(),
            ("undefined" | "void", _) => "nil".into(),
            ("Callback", _) => "(...any) -> ...any".into(),
            ("CastsToEnum", [item]) => self.ty(item),
            ("Array" | "ReadonlyArray", [item]) => match self.ty(item).as_str() {
                DICTIONARY => "{ any }".into(),
                item => format!("{{ {item} }}"),
            },
            ("object" | "Map" | "ReadonlyMap" | "Record" | "Partial", _) => DICTIONARY.into(),
            _ if self.known.contains(class_name(name)) => class_name(name).into(),
            _ if self.declarations.interfaces.contains_key(name) => DICTIONARY.into(),
            // `Enum.InfoType.Asset` is the type of one item.
            _ => match name.rsplit_once('.') {
                Some((whole, _)) if name.starts_with("Enum.") && whole != "Enum" => whole.into(),
                _ => "any".into(),
            },
        }
    }

    fn union(&self, union: &Type) -> String {
        let mut options = Vec::new();
        self.collect_options(union, &mut options);
        let count = options.len();
        options.retain(|option| option != "nil");
        let mark = if options.len() < count { "?" } else { "" };
        let enclose = |option: &String| {
            if option.contains("->") {
                format!("({option})")
            } else {
                option.clone()
            }
        };
        let joined = options.iter().map(enclose).collect::<Vec<_>>().join(" | ");
        match options.len() {
            WIDE_UNION.. => "any".into(),
            _ if options.iter().any(|option| option == "any") => "any".into(),
            0 => "nil".into(),
            2.. if !mark.is_empty() => format!("({joined})?"),
            _ => joined + mark,
        }
    }

    fn collect_options(&self, ty: &Type, options: &mut Vec<String>) {
        if let Type::Union(inner) = self.resolve(ty) {
            return inner
                .iter()
                .for_each(|it| self.collect_options(it, options));
        }
        let option = self.ty(ty);
        if !options.contains(&option) {
            options.push(option);
        }
    }

    pub fn signature(&self, function: &Function) -> Signature {
        let scope = self.within(&function.generics);
        let parameters = function.parameters.iter().map(|parameter| {
            let name = &parameter.name;
            let (name, ty) = if parameter.is_rest {
                ("...".into(), scope.element(&parameter.ty))
            } else if RESERVED.contains(&name.as_str()) {
                (format!("{name}_"), scope.ty(&parameter.ty))
            } else {
                (name.clone(), scope.ty(&parameter.ty))
            };
            Parameter { name, ty }
        });
        Signature {
            generics: None,
            parameters: parameters.collect(),
            returns: scope.returns(&function.returns),
        }
    }

    /// A function that the game supplies. TypeScript's `void` lets it return anything.
    pub fn callback(&self, function: &Function) -> Signature {
        let mut signature = self.signature(function);
        if signature.returns.is_empty() || signature.returns == ["any"] {
            signature.returns = vec!["...any".into()];
        }
        signature
    }

    fn element(&self, array: &Type) -> String {
        match self.resolve(array) {
            Type::Named(name, arguments) if name.ends_with("Array") && arguments.len() == 1 => {
                self.ty(&arguments[0])
            }
            _ => "any".into(),
        }
    }

    fn returns(&self, ty: &Type) -> Vec<String> {
        match self.resolve(ty) {
            Type::Named(name, _) if name == "void" => Vec::new(),
            // The package says `unknown` both for one value of any type and for several.
            Type::Named(name, _) if name == "ReturnType" || name == "unknown" => {
                vec!["...any".into()]
            }
            Type::Named(name, arguments) if name == "LuaTuple" => match &arguments[..] {
                [Type::Tuple(values)] => values.iter().map(|it| self.ty(it)).collect(),
                [array] => vec![format!("...{}", self.element(array))],
                _ => vec!["...any".into()],
            },
            ty => vec![self.ty(ty)],
        }
    }
}
