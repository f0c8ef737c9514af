//! Work that is done away from the thread that draws frames, and from the threads that help it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most threads that each priority has.
const MOST_THREADS: usize = 4;
/// As much as a program's first thread has, since scripts are run here too.
const STACK_BYTES: usize = 8 << 20;

/// How much of the cores a job gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Only the time that nothing else wants. On a busy machine that may be none, so never wait for such a job.
    Spare,
    /// As much as a frame does.
    Usual,
}

/// Runs jobs. The `par_` methods in one stay among the threads of its priority.
///
/// The default has no threads, and does each job at once.
#[derive(Clone, Debug, Default)]
pub struct Background(Option<Arc<[ThreadPool; 2]>>);

/// A job that has been started. Dropping it leaves the job to run.
#[derive(Debug)]
pub struct Task<T>(Receiver<std::thread::Result<T>>);

impl Background {
    /// One with threads, unless the system refuses them.
    pub fn with_threads() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = || {
            // With two, a short job need not wait for a long one.
            let builder = ThreadPoolBuilder::new().num_threads(cores.clamp(2, MOST_THREADS));
            builder.stack_size(STACK_BYTES).thread_name(|_| "background".into())
        };
        let spare = pool().start_handler(|_| take_only_spare_time()).build().ok();
        Self(spare.zip(pool().build().ok()).map(|pools| Arc::new(pools.into())))
    }

    /// Whether jobs are done elsewhere than in the call that starts them.
    pub fn has_threads(&self) -> bool {
        self.0.is_some()
    }

    /// Starts a job. If it panics, so does whoever takes its result.
    pub fn start<T: Send + 'static>(
        &self,
        priority: Priority,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let (sender, receiver) = mpsc::channel();
        self.run(priority, Box::new(move || _ = sender.send(catch_unwind(AssertUnwindSafe(job)))));
        Task(receiver)
    }

    /// Drops something large, whose memory takes time to give back.
    pub fn discard(&self, value: impl Send + 'static) {
        self.run(Priority::Spare, Box::new(move || drop(value)));
    }

    fn run(&self, priority: Priority, job: Box<dyn FnOnce() + Send>) {
        match &self.0 {
            Some(pools) => pools[priority as usize].spawn_fifo(job),
            None => job(),
        }
    }
}

impl<T> Task<T> {
    /// Its result, the first time that this is called after it has ended.
    pub fn take(&mut self) -> Option<T> {
        Some(self.0.try_recv().ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Waits for its result, unless that has been taken.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.0.recv().ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Has any other thread that wakes take this one's core at once. If the system refuses, it keeps its priority.
#[allow(unsafe_code)]
fn take_only_spare_time() {
    #[cfg(target_os = "linux")]
    // SAFETY: zeros are the parameters that this policy takes, and 0 stands for the calling thread.
    unsafe {
        let parameters: libc::sched_param = std::mem::zeroed();
        libc::sched_setscheduler(0, libc::SCHED_IDLE, &raw const parameters);
    }
    #[cfg(target_os = "macos")]
    // SAFETY: it takes only numbers.
    unsafe {
        libc::pthread_set_qos_class_self_np(libc::qos_class_t::QOS_CLASS_UTILITY, 0);
    }
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Threading::{
            GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_LOWEST,
        };
        // SAFETY: the handle stands for the calling thread, and need not be closed.
        unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST) };
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn a_job_and_the_work_that_it_shares_out_keep_off_the_threads_of_frames() {
        let names = || {
            (0..64).into_par_iter().map(|_| std::thread::current().name() == Some("background")).all(|it| it)
        };
        assert_eq!(Background::with_threads().start(Priority::Usual, names).wait(), Some(true));
        assert_eq!(Background::default().start(Priority::Usual, names).take(), Some(false));
    }

    #[test]
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    fn only_a_spare_job_gives_way() {
        // SAFETY: it takes only a number.
        let gives_way = || unsafe { libc::sched_getscheduler(0) } == libc::SCHED_IDLE;
        let background = Background::with_threads();
        let found =
            [Priority::Spare, Priority::Usual].map(|priority| background.start(priority, gives_way).wait());
        assert_eq!(found, [Some(true), Some(false)]);
    }
}
