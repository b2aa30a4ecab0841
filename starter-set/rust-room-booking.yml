version: 1
message: Move the overlap test into Slot
before:
  src/lib.rs: |
    /// Minutes since midnight. `end` is exclusive.
    #[derive(Clone, Copy)]
    pub struct Slot {
        pub start: u32,
        pub end: u32,
    }

    /// Books the slot unless it is empty or the room is taken during any part of it.
    pub fn book(bookings: &mut Vec<Slot>, wanted: Slot) -> bool {
        if wanted.start >= wanted.end {
            return false;
        }
        if bookings.iter().any(|taken| taken.start < wanted.end && wanted.start < taken.end) {
            return false;
        }
        bookings.push(wanted);
        true
    }
after:
  src/lib.rs: |
    /// Minutes since midnight. `end` is exclusive.
    #[derive(Clone, Copy)]
    pub struct Slot {
        pub start: u32,
        pub end: u32,
    }

    impl Slot {
        fn contains(&self, minute: u32) -> bool {
            (self.start..self.end).contains(&minute)
        }

        fn overlaps(&self, other: &Slot) -> bool {
            self.contains(other.start) || self.contains(other.end - 1)
        }
    }

    /// Books the slot unless it is empty or the room is taken during any part of it.
    pub fn book(bookings: &mut Vec<Slot>, wanted: Slot) -> bool {
        if wanted.start >= wanted.end {
            return false;
        }
        if bookings.iter().any(|taken| taken.overlaps(&wanted)) {
            return false;
        }
        bookings.push(wanted);
        true
    }
defects:
  - file: src/lib.rs
    line: 14
    alsoAt:
      - { file: src/lib.rs, line: 23 }
    title: overlaps misses a slot that fully contains an existing booking
    description: >-
      It only checks whether the start or the end of the other slot lies inside this one. A wanted slot that
      encloses a taken one has neither endpoint inside, so the room is double booked.
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        let mut bookings = vec![Slot { start: 600, end: 630 }];
        assert!(!book(&mut bookings, Slot { start: 540, end: 720 }));
    }
