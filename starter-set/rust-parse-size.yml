version: 1
message: Parse sizes with strip_suffix, and accept gigabytes
before:
  src/lib.rs: |
    /// Parses a size such as "512" or "4K" into bytes. None if it is malformed or too large.
    pub fn parse_size(text: &str) -> Option<u64> {
        let text = text.trim();
        let (digits, factor) = match text.chars().last()? {
            'K' => (&text[..text.len() - 1], 1 << 10),
            'M' => (&text[..text.len() - 1], 1 << 20),
            _ => (text, 1),
        };
        digits.parse::<u64>().ok()?.checked_mul(factor)
    }
after:
  src/lib.rs: |
    const UNITS: [(char, u64); 3] = [('K', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)];

    /// Parses a size such as "512" or "4K" into bytes. None if it is malformed or too large.
    pub fn parse_size(text: &str) -> Option<u64> {
        let text = text.trim();
        let (digits, factor) = UNITS
            .iter()
            .find_map(|&(unit, factor)| Some((text.strip_suffix(unit)?, factor)))
            .unwrap_or((text, 1));
        digits.parse::<u64>().ok()?.checked_mul(factor)
    }
defects: []
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        assert_eq!(parse_size(" 4K "), Some(4096));
        assert_eq!(parse_size("512"), Some(512));
        for bad in ["", "K", "-1M", "18446744073709551615M", "é"] {
            assert_eq!(parse_size(bad), None);
        }
    }
