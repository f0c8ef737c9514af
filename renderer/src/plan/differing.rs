//! Compares two lists that are much alike.

/// What is in one list and not in the other, or a little more. All else is in the same order in both.
pub(super) fn differing<'a, T: PartialEq>(mut old: &'a [T], mut new: &'a [T]) -> Vec<&'a T> {
    const LOOK_AHEAD: usize = 64;
    let mut found = Vec::new();
    while let ([first_old, later_old @ ..], [first_new, later_new @ ..]) = (old, new) {
        if first_old == first_new {
            old = later_old;
            new = later_new;
            continue;
        }
        let is_near = |item: &T, list: &[T]| list.iter().take(LOOK_AHEAD).any(|it| it == item);
        let keeps_old = is_near(first_old, later_new);
        if !keeps_old {
            found.push(first_old);
            old = later_old;
        }
        if keeps_old || !is_near(first_new, later_old) {
            found.push(first_new);
            new = later_new;
        }
    }
    found.extend(old.iter().chain(new));
    found
}
