//! Getting a link, and getting it back: gate, handshake, back-off, and giving up.

use std::time::Duration;

use bullpen_shared::link::{ClientLink, Token};

use super::Failure;

/// Both count from the start of an attempt, so that any failure is reported within five seconds.
const GATE_LIMIT: Duration = Duration::from_millis(3000);
const ATTEMPT_LIMIT: Duration = Duration::from_millis(4500);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
const GIVE_UP_AFTER: Duration = Duration::from_secs(600);

/// One visit to the gate. An answer to an earlier one is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt(u32);

enum Step {
    Resting { until: Duration },
    AtGate,
    Greeting(Box<ClientLink>),
    Online(Box<ClientLink>),
}

pub(super) struct Dialler {
    step: Step,
    attempt: Attempt,
    began: Duration,
    retry_after: Duration,
    /// When the link was lost. A first connection gets one attempt only.
    lost_at: Option<Duration>,
}

impl Dialler {
    pub fn new(now: Duration) -> Self {
        let step = Step::Resting { until: now };
        Self { step, attempt: Attempt(0), began: now, retry_after: FIRST_RETRY, lost_at: None }
    }

    pub fn poll_attempt(&mut self, now: Duration) -> Option<Attempt> {
        matches!(self.step, Step::Resting { until } if until <= now).then(|| {
            (self.step, self.began) = (Step::AtGate, now);
            self.attempt.0 += 1;
            self.attempt
        })
    }

    pub fn awaits(&self, attempt: Attempt) -> bool {
        matches!(self.step, Step::AtGate) && self.attempt == attempt
    }

    pub fn use_token(&mut self, now: Duration, token: &Token) -> Result<(), Failure> {
        let link = ClientLink::new(now, token).map_err(|_| Failure::Garbled)?;
        self.step = Step::Greeting(Box::new(link));
        Ok(())
    }

    /// The server's first snapshot has come.
    pub fn go_online(&mut self) {
        self.step = match std::mem::replace(&mut self.step, Step::AtGate) {
            Step::Greeting(link) => Step::Online(link),
            step => step,
        };
    }

    pub fn link(&mut self) -> Option<&mut ClientLink> {
        match &mut self.step {
            Step::Greeting(link) | Step::Online(link) => Some(link),
            _ => None,
        }
    }

    pub fn is_online(&self) -> bool {
        matches!(self.step, Step::Online(_))
    }

    pub fn check_time(&self, now: Duration) -> Result<(), Failure> {
        match self.step {
            Step::AtGate if now >= self.began + GATE_LIMIT => Err(Failure::NoAnswer),
            Step::Greeting(_) if now >= self.began + ATTEMPT_LIMIT => Err(Failure::UdpBlocked),
            _ => Ok(()),
        }
    }

    /// Schedules another attempt, or returns the failure that ends the session.
    pub fn retry(&mut self, now: Duration, failure: Failure) -> Result<(), Failure> {
        let until = match self.lost_at {
            _ if self.is_online() => {
                (self.lost_at, self.retry_after) = (Some(now), FIRST_RETRY);
                now
            }
            Some(lost_at) if now >= lost_at + GIVE_UP_AFTER => return Err(Failure::Lost),
            Some(_) if failure.may_pass() => {
                let wait = self.retry_after;
                self.retry_after = (wait * 2).min(SLOWEST_RETRY);
                now.max(self.began + wait)
            }
            _ => return Err(failure),
        };
        self.step = Step::Resting { until };
        Ok(())
    }

    pub fn next_wake(&self) -> Duration {
        match &self.step {
            Step::Resting { until } => *until,
            Step::AtGate => self.began + GATE_LIMIT,
            Step::Greeting(link) => link.next_wake().min(self.began + ATTEMPT_LIMIT),
            Step::Online(link) => link.next_wake(),
        }
    }
}
