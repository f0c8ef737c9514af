//! Reads the values that a room or `game.toml` gives to fields.

use embercast_script::{FieldId, ITEM_LIMIT, Program};
use embercast_world::{self as file, Span, Var, unknown};
use gameplay_api::{Element, Entity, Number, Type, Value};

use crate::names::{name_of_text, spelt};

/// What a file gives one field.
pub(crate) struct GivenValue<'v> {
    pub(crate) field: FieldId,
    /// The one value; or a list's items; or a map's keys and values in turn.
    pub(crate) values: Vec<Value>,
    /// The texts among them, as they are written.
    pub(crate) texts: Vec<&'v str>,
    pub(crate) span: &'v Span,
}

/// A value that can't be given, and where it stands.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Misfit {
    pub(crate) span: Span,
    message: String,
}

impl Misfit {
    pub(crate) fn new(span: &Span, message: String) -> Self {
        Self { span: span.clone(), message }
    }
}

/// The fields of a kind or a tile type, for a file to give values to.
pub(crate) struct Receiver<'a> {
    pub(crate) program: &'a Program,
    /// What messages call it.
    pub(crate) owner: &'a str,
    pub(crate) fields: &'a [FieldId],
    /// Finds the entity with a name.
    pub(crate) entity: &'a dyn Fn(&file::Name) -> Result<Entity, Misfit>,
}

impl Receiver<'_> {
    /// What these give, as far as they are right, and all that is wrong with them.
    pub(crate) fn read<'v>(&self, vars: &'v [Var]) -> (Vec<GivenValue<'v>>, Vec<Misfit>) {
        let mut given = Vec::new();
        let misfits = vars.iter().filter_map(|var| self.add(var, &mut given).err()).collect();
        (given, misfits)
    }

    fn add<'v>(&self, var: &'v Var, given: &mut Vec<GivenValue<'v>>) -> Result<(), Misfit> {
        let (field, key) = self.field_for(var)?;
        let element = |element: Element, value: &file::Value| self.element(field, element, value, var);
        let ty = self.program.field(field).initial.ty();
        let values = match (ty, key, &*var.value) {
            (Type::Map(of_keys, item), Some(key), value) => {
                let number = Number::parse(key).filter(|_| of_keys == Element::Number);
                let key = number
                    .map_or_else(|| element(of_keys, &file::Value::Text(key.into())), |it| Ok(it.into()));
                vec![key?, element(item, value)?]
            }
            (Type::List(item), _, file::Value::List(items)) => {
                items.iter().map(|value| element(item, value)).collect::<Result<_, _>>()?
            }
            (_, _, value) => vec![element(ty.element().ok_or_else(|| self.wrong_type(field, var))?, value)?],
        };
        let earlier = given.iter().position(|earlier| key.is_some() && earlier.field == field);
        let place = earlier.unwrap_or_else(|| {
            given.push(GivenValue { field, values: Vec::new(), texts: Vec::new(), span: &var.value.span });
            given.len() - 1
        });
        let whole = &mut given[place];
        if whole.values.len() + values.len() > if key.is_some() { 2 * ITEM_LIMIT } else { ITEM_LIMIT } {
            return Err(Misfit::new(
                &var.value.span,
                format!("this is over the limit of {ITEM_LIMIT} items"),
            ));
        }
        whole.values.extend(values);
        whole.texts.extend(var.value.texts().chain(key));
        Ok(())
    }

    /// The field that a file means, and the key if it means an entry of a map. A mod's field, such as `spring.power`,
    /// also answers to the part after its dot, if no other does.
    fn field_for<'v>(&self, var: &'v Var) -> Result<(FieldId, Option<&'v str>), Misfit> {
        let name_of = |field: &FieldId| self.program.field(*field).name.as_str();
        let named = |name: &str| {
            let mut short =
                self.fields.iter().filter(|field| name_of(field).rsplit('.').next() == Some(name));
            let exact = self.fields.iter().find(|field| name_of(field) == name);
            exact.or_else(|| short.next().filter(|_| short.next().is_none())).copied()
        };
        let entry = || {
            let (map, key) = var.name.rsplit_once('.')?;
            let is_map = |field: &FieldId| matches!(self.program.field(*field).initial, Value::Map(..));
            Some((named(map).filter(is_map)?, Some(key)))
        };
        named(&var.name).map(|field| (field, None)).or_else(entry).ok_or_else(|| {
            let ends = self.fields.iter().filter_map(|field| Some(name_of(field).split_once('.')?.1));
            let known = self.fields.iter().map(name_of).chain(ends).filter(|known| *known != *var.name);
            Misfit::new(&var.name.span, unknown(&format!("variable of `{}`,", self.owner), &var.name, known))
        })
    }

    fn element(
        &self,
        field: FieldId,
        element: Element,
        value: &file::Value,
        var: &Var,
    ) -> Result<Value, Misfit> {
        let kinds = &self.program.kind_names;
        let span = &var.value.span;
        match (element, value, value.vector()) {
            (Element::Number, file::Value::Number(number), _) => Ok((*number).into()),
            (Element::Vector, _, Some(vector)) => Ok(vector.into()),
            (Element::Name, file::Value::Text(text), _) => {
                if self.program.kind_fields.contains(&field)
                    && !text.is_empty()
                    && !kinds.contains_key(&spelt(text))
                {
                    return Err(Misfit::new(span, unknown("kind", text, kinds.keys().map(String::as_str))));
                }
                Ok(name_of_text(text).into())
            }
            (Element::Entity, file::Value::Text(text), _) => {
                (self.entity)(&file::Name { value: text.to_lowercase(), span: span.clone() }).map(Value::from)
            }
            _ => Err(self.wrong_type(field, var)),
        }
    }

    fn wrong_type(&self, field: FieldId, var: &Var) -> Misfit {
        let ty = self.program.field(field).initial.ty();
        let advice = if ty == Type::Vector { ": a list of two or three numbers" } else { "" };
        Misfit::new(&var.value.span, format!("`{}` must be {ty}{advice}", *var.name))
    }
}
