version: 1
message: Accept spaces and a trailing comma in the port list
before:
  src/lib.rs: |
    use std::num::ParseIntError;

    /// Parses the `listen` setting, such as "80,443". An entry that is not a port is an error.
    pub fn parse_ports(setting: &str) -> Result<Vec<u16>, ParseIntError> {
        let mut ports = Vec::new();
        for entry in setting.split(',') {
            let port: u16 = entry.parse()?;
            if !ports.contains(&port) {
                ports.push(port);
            }
        }
        Ok(ports)
    }
after:
  src/lib.rs: |
    use std::num::ParseIntError;

    /// Parses the `listen` setting, such as "80,443". An entry that is not a port is an error.
    pub fn parse_ports(setting: &str) -> Result<Vec<u16>, ParseIntError> {
        let mut ports = Vec::new();
        for entry in setting.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let port = entry.parse::<u32>()? as u16;
            if !ports.contains(&port) {
                ports.push(port);
            }
        }
        Ok(ports)
    }
defects:
  - file: src/lib.rs
    line: 7
    title: The cast to u16 silently truncates ports that are out of range
    description: >-
      An entry above 65535 is parsed as u32 and wraps in the cast, so 65558 becomes port 22 instead of an error.
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        assert!(parse_ports("80,65558").is_err());
    }
