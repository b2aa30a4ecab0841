version: 1
message: Count words with the entry API
before:
  src/lib.rs: |
    use std::collections::HashMap;

    /// The most frequent words, ties in alphabetical order.
    pub fn top_words(text: &str, limit: usize) -> Vec<(String, usize)> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            let word = word.to_lowercase();
            let count = counts.get(&word).copied().unwrap_or(0);
            counts.insert(word, count + 1);
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort();
        ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        ranked.into_iter().take(limit).collect()
    }
after:
  src/lib.rs: |
    use std::collections::HashMap;

    /// The most frequent words, ties in alphabetical order.
    pub fn top_words(text: &str, limit: usize) -> Vec<(String, usize)> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for word in text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        ranked.truncate(limit);
        ranked
    }
defects: []
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        assert_eq!(top_words("b a, B c; a", 2), [("a".to_string(), 2), ("b".to_string(), 2)]);
        assert_eq!(top_words("one", 5).len(), 1);
    }
