version: 1
message: Cancel jobs in constant time once they are found
before:
  src/lib.rs: |
    pub struct Job {
        pub id: u64,
        pub command: String,
    }

    /// Jobs run strictly in the order in which they were submitted.
    #[derive(Default)]
    pub struct Queue {
        jobs: Vec<Job>,
    }

    impl Queue {
        pub fn submit(&mut self, id: u64, command: &str) {
            self.jobs.push(Job { id, command: command.to_string() });
        }

        pub fn cancel(&mut self, id: u64) {
            self.jobs.retain(|job| job.id != id);
        }

        pub fn drain(&mut self) -> Vec<Job> {
            std::mem::take(&mut self.jobs)
        }
    }
after:
  src/lib.rs: |
    pub struct Job {
        pub id: u64,
        pub command: String,
    }

    /// Jobs run strictly in the order in which they were submitted.
    #[derive(Default)]
    pub struct Queue {
        jobs: Vec<Job>,
    }

    impl Queue {
        pub fn submit(&mut self, id: u64, command: &str) {
            self.jobs.push(Job { id, command: command.to_string() });
        }

        /// Returns the job if it was still waiting.
        pub fn cancel(&mut self, id: u64) -> Option<Job> {
            let index = self.jobs.iter().position(|job| job.id == id)?;
            Some(self.jobs.swap_remove(index))
        }

        pub fn drain(&mut self) -> Vec<Job> {
            std::mem::take(&mut self.jobs)
        }
    }
defects:
  - file: src/lib.rs
    line: 20
    title: swap_remove breaks the order of the queue
    description: >-
      swap_remove moves the last job into the place of the cancelled one, so jobs no longer run in the FIFO order in
      which they were submitted.
test:
  test.rs: |
    include!("src/lib.rs");

    fn main() {
        let mut queue = Queue::default();
        for id in 1..=4 {
            queue.submit(id, "migrate");
        }
        queue.cancel(1);
        assert_eq!(queue.drain().iter().map(|job| job.id).collect::<Vec<_>>(), [2, 3, 4]);
    }
