//! The thread that shows progress and writes checkpoints while duels are played.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use lancesim_report::grouped;
use lancesim_study::Progress;

use super::Run;
use crate::console::Console;
use crate::failure::{Failure, INTERRUPTED, Result};

const TICK: Duration = Duration::from_millis(50);
/// Checkpoints come sooner while a run is young, so that a kill costs it a tenth at most.
const CHECKPOINT_GAPS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(10)];
/// A large checkpoint is written less often, to take no more than one part in this many of the time.
const CHECKPOINT_SHARE: u32 = 25;
/// Between lines of progress where there is no terminal for a bar, as in a batch job's log.
const LOG_GAP: Duration = Duration::from_secs(60);

/// Stops its thread when dropped.
pub(super) struct Monitor(Option<(Sender<()>, JoinHandle<()>)>);

impl Monitor {
    /// The first Ctrl-C now interrupts the runner, and a second ends the program.
    pub(super) fn start(console: Console, run: &Arc<Run>) -> Result<Self> {
        let (interruptible, mut pressed) = (Arc::downgrade(run), false);
        let on_ctrl_c = move || match interruptible.upgrade() {
            Some(run) if !std::mem::replace(&mut pressed, true) => run.runner.interrupt(),
            _ => std::process::exit(INTERRUPTED.into()),
        };
        ctrlc::set_handler(on_ctrl_c).map_err(Failure::failed)?;
        let (run, (stop, stopped)) = (Arc::clone(run), mpsc::channel());
        let thread = thread::Builder::new().spawn(move || watch(console, &run, &stopped));
        Ok(Self(Some((stop, thread.map_err(Failure::failed)?))))
    }
}

impl Drop for Monitor {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            // A panic there has been shown, and the results can still be written.
            let _ = thread.join();
        }
    }
}

fn watch(console: Console, run: &Run, stopped: &Receiver<()>) {
    let style = ProgressStyle::with_template("{wide_bar:.cyan/blue} {percent:>3} %  {msg}");
    let bar = if console.quiet { ProgressBar::hidden() } else { ProgressBar::new(1) };
    bar.set_style(style.expect("the template is valid"));
    let started = Instant::now();
    let (mut next_checkpoint, mut next_log) = (CHECKPOINT_GAPS[0], LOG_GAP);
    let (mut saved_duels, mut warned) = (0, false);
    while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let (progress, elapsed) = (run.runner.progress(), started.elapsed());
        bar.set_length(progress.total.max(1));
        bar.set_position(progress.recalled + progress.played);
        bar.set_message(progress_line(progress, elapsed));
        if bar.is_hidden() && elapsed >= next_log {
            console.status(progress_line(progress, elapsed));
            next_log += LOG_GAP;
        }
        if elapsed >= next_checkpoint && progress.played > saved_duels {
            match run.save() {
                Ok(()) => saved_duels = progress.played,
                Err(trouble) if !std::mem::replace(&mut warned, true) => bar.suspend(|| {
                    console.note(format_args!(
                        "warning: {trouble}; playing on, and trying again later"
                    ));
                }),
                Err(_) => {}
            }
            let gap = (elapsed / 10).clamp(CHECKPOINT_GAPS[0], CHECKPOINT_GAPS[1]);
            next_checkpoint = elapsed + gap.max((started.elapsed() - elapsed) * CHECKPOINT_SHARE);
        }
    }
    bar.finish_and_clear();
}

fn rate(progress: Progress, elapsed: Duration) -> f64 {
    progress.played as f64 / elapsed.as_secs_f64().max(1e-6)
}

fn progress_line(progress: Progress, elapsed: Duration) -> String {
    let (done, rate) = (progress.recalled + progress.played, rate(progress, elapsed));
    let left = Duration::try_from_secs_f64(progress.total.saturating_sub(done) as f64 / rate);
    let left = left.map(|left| format!(", {:#} left", HumanDuration(left))).unwrap_or_default();
    let [done, total, rate] = [done, progress.total, rate as u64].map(grouped);
    format!("{done} of {total} duels, {rate} a second{left}")
}

pub(super) fn timing(progress: Progress, elapsed: Duration) -> String {
    let (played, rate) = (grouped(progress.played), grouped(rate(progress, elapsed) as u64));
    let time = match elapsed.as_secs_f64() {
        seconds @ ..120.0 => format!("{seconds:.1} s"),
        _ => HumanDuration(elapsed).to_string(),
    };
    let recalled = match progress.recalled {
        0 => String::new(),
        duels => format!(", after {} that were played already", grouped(duels)),
    };
    format!("Played {played} duels in {time} ({rate} a second){recalled}")
}
