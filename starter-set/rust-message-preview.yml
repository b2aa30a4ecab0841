version: 1
message: Build previews without an intermediate vector
before:
  src/lib.rs: |
    const PREVIEW_LENGTH: usize = 40;

    /// The start of a chat message, for a notification.
    pub fn preview(message: &str) -> String {
        let line = message.lines().next().unwrap_or("").trim();
        let letters: Vec<char> = line.chars().collect();
        if letters.len() <= PREVIEW_LENGTH {
            return line.to_string();
        }
        let start: String = letters[..PREVIEW_LENGTH].iter().collect();
        format!("{}…", start.trim_end())
    }

    pub fn notification(sender: &str, message: &str) -> String {
        format!("{sender}: {}", preview(message))
    }
after:
  src/lib.rs: |
    const PREVIEW_LENGTH: usize = 40;

    /// The start of a chat message, for a notification.
    pub fn preview(message: &str) -> String {
        let line = message.lines().next().unwrap_or("").trim();
        if line.len() <= PREVIEW_LENGTH {
            return line.to_string();
        }
        format!("{}…", line[..PREVIEW_LENGTH].trim_end())
    }

    pub fn notification(sender: &str, message: &str) -> String {
        format!("{sender}: {}", preview(message))
    }
defects:
  - file: src/lib.rs
    line: 9
    title: Slicing the string by bytes panics inside a multi-byte character
    description: >-
      line[..PREVIEW_LENGTH] uses a byte index. When it is not on a UTF-8 char boundary, as in a message with
      non-ASCII characters or emoji, the slice panics.
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        assert!(preview(&"日本語".repeat(20)).ends_with('…'));
    }
