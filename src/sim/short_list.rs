//! Sorting for lists of a few dozen at most. The standard sorts add 1 to 2 KB to the download for each
//! type and key, and on such lists they are an insertion sort too.

pub trait ShortList<T> {
    /// It is stable.
    fn sort_short_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> ShortList<T> for [T] {
    fn sort_short_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        for mut index in 1..self.len() {
            while index > 0 && key(&self[index]) < key(&self[index - 1]) {
                self.swap(index, index - 1);
                index -= 1;
            }
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_agrees_with_the_standard_stable_sort(mut ours: Vec<(u8, u8)>) {
        let mut theirs = ours.clone();
        ours.sort_short_by_key(|pair| pair.0 % 8);
        theirs.sort_by_key(|pair| pair.0 % 8);
        proptest::prop_assert_eq!(ours, theirs);
    }
}
