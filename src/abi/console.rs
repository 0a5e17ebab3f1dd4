//! Runs the assembly's prompt game, and answers its calls. Here libc does all the I/O.

use super::layout::{self, Console};
use super::memory::Guarded;
use super::scorer::{Scorer, Unstoppable, with_scorer};
use super::{First, Session, Training, procedures};
use std::ffi::{CStr, CString, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{io, ptr};

unsafe extern "C" {
    static stdin: *mut libc::FILE;
    static stdout: *mut libc::FILE;
}

/// What the prompt game needs done for it. Each text is shown to the player.
pub trait Host {
    /// The session to play on a board of this side.
    fn resize(&mut self, side: u32) -> Result<Session, String>;
    fn save(&mut self, session: &Session, path: &Path) -> Result<(), String>;
    fn changed(&mut self, session: &Session) -> Result<(), String>;
    fn review(&mut self, session: &Session, in_full: bool) -> String;
    /// Whole lines to add to the result of a game.
    fn debrief(&mut self, _session: &Session) -> String {
        String::new()
    }
    /// Goes back to the move that cost the game.
    fn retry(&mut self, session: &mut Session) -> Result<(), String>;
    /// Hears that hints are shown, and says what that costs.
    fn hinted(&mut self, _session: &mut Session) -> Option<String> {
        None
    }
    /// Brings the level `auto` up to date with the player's rating.
    fn follow_player(&mut self, _session: &mut Session) {}
}

/// How the dialogue should go; see `layout::Console`.
#[derive(Default)]
pub struct Dialogue {
    pub greeting: Option<&'static CStr>,
    pub opening: String,
    pub ask_size: bool,
    /// None asks.
    pub first: Option<First>,
    pub resumed: bool,
    pub echoes: bool,
    pub colour: bool,
    pub marks: bool,
    pub delay_ms: u32,
    pub hints: bool,
}

#[derive(Debug)]
pub enum Ending {
    Quit,
    LongLine,
    WrongAnswers,
    ReadError(io::Error),
    WriteError(io::Error),
}

impl Ending {
    fn of(console: &Console, code: u32) -> Self {
        match code {
            layout::ENDED_LONG_LINE => Self::LongLine,
            layout::ENDED_WRONG_ANSWERS => Self::WrongAnswers,
            layout::ENDED_READ_ERROR => Self::ReadError(io::Error::from_raw_os_error(console.errno)),
            layout::ENDED_WRITE_ERROR => Self::WriteError(io::Error::from_raw_os_error(console.errno)),
            _ => Self::Quit,
        }
    }
}

struct Callbacks<'a> {
    host: &'a mut dyn Host,
    /// Kept until the assembly has printed it.
    reply: CString,
}

/// # Safety
/// The context is the `Callbacks` that `Dialogue::run_on` is holding, and the session its own.
unsafe fn answer(
    context: *mut c_void,
    session: *const layout::Session,
    work: impl FnOnce(&mut dyn Host, &mut Session) -> Result<(), String>,
) -> *const c_char {
    // SAFETY: the caller's promise; nothing else uses either while the console waits for us.
    let (callbacks, mut session) =
        unsafe { (&mut *context.cast::<Callbacks>(), Session(Guarded::new(&*session))) };
    let Err(text) = work(callbacks.host, &mut session) else { return ptr::null() };
    callbacks.reply = CString::new(text.replace('\0', "")).unwrap_or_default();
    callbacks.reply.as_ptr()
}

unsafe extern "C" fn resize(context: *mut c_void, session: *mut layout::Session, side: u32) -> *const c_char {
    // SAFETY: the console passes back what `run_on` gave it, and one valid session replaces another.
    unsafe { answer(context, session, |host, _| host.resize(side).map(|resized| *session = *resized.0)) }
}

unsafe extern "C" fn save(
    context: *mut c_void,
    session: *const layout::Session,
    path: *const c_char,
) -> *const c_char {
    // SAFETY: the console terminates its answers, and keeps this one until we return.
    let path = Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes()));
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { answer(context, session, |host, session| host.save(session, path)) }
}

unsafe extern "C" fn changed(context: *mut c_void, session: *const layout::Session) -> *const c_char {
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { answer(context, session, |host, session| host.changed(session)) }
}

unsafe extern "C" fn review(
    context: *mut c_void,
    session: *const layout::Session,
    in_full: u32,
) -> *const c_char {
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { answer(context, session, |host, session| Err(host.review(session, in_full != 0))) }
}

unsafe extern "C" fn debrief(context: *mut c_void, session: *const layout::Session) -> *const c_char {
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { answer(context, session, |host, session| Err(host.debrief(session))) }
}

/// # Safety
/// As for `answer`.
unsafe fn amend(
    context: *mut c_void,
    session: *mut layout::Session,
    change: fn(&mut dyn Host, &mut Session) -> Result<(), String>,
) -> *const c_char {
    let work = |host: &mut dyn Host, copy: &mut Session| {
        let said: Result<(), String> = change(host, copy);
        // SAFETY: one valid session replaces another, while the console waits for us.
        unsafe { *session = *copy.0 };
        said
    };
    // SAFETY: the caller's promise.
    unsafe { answer(context, session, work) }
}

unsafe extern "C" fn retry(context: *mut c_void, session: *mut layout::Session) -> *const c_char {
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { amend(context, session, |host, session| host.retry(session)) }
}

unsafe extern "C" fn hinted(context: *mut c_void, session: *mut layout::Session) -> *const c_char {
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { amend(context, session, |host, session| host.hinted(session).map_or(Ok(()), Err)) }
}

unsafe extern "C" fn follow_player(context: *mut c_void, session: *mut layout::Session) -> *const c_char {
    let follow = |host: &mut dyn Host, session: &mut Session| {
        host.follow_player(session);
        Ok(())
    };
    // SAFETY: the console passes back the context and the session that `run_on` gave it.
    unsafe { amend(context, session, follow) }
}

impl Dialogue {
    /// Talks on standard input and output until the dialogue ends.
    pub fn run(&self, session: &mut Session, host: &mut dyn Host, scorer: &mut dyn Scorer) -> Ending {
        // SAFETY: libc's streams are open for the life of the process.
        unsafe { self.run_on(stdin, stdout, session, host, scorer) }
    }

    /// The same with the input given and the output returned.
    pub fn run_in_memory(
        &self,
        input: &[u8],
        session: &mut Session,
        host: &mut dyn Host,
        scorer: &mut dyn Scorer,
    ) -> (Ending, Vec<u8>) {
        // SAFETY: the stream only reads the input, and is closed before that is given back.
        capture(|output| unsafe {
            let input = libc::fmemopen(input.as_ptr().cast_mut().cast(), input.len(), c"r".as_ptr());
            assert!(!input.is_null());
            let ending: Ending = self.run_on(input, output, session, host, scorer);
            libc::fclose(input);
            ending
        })
    }

    /// # Safety
    /// The streams are open.
    unsafe fn run_on(
        &self,
        input: *mut libc::FILE,
        output: *mut libc::FILE,
        session: &mut Session,
        host: &mut dyn Host,
        scorer: &mut dyn Scorer,
    ) -> Ending {
        let mut scorer = Unstoppable::new(scorer);
        let mut callbacks = Callbacks { host, reply: CString::default() };
        let mut console: Guarded<Console> = self.console(output, session);
        console.input = input.cast();
        console.host.context = (&raw mut callbacks).cast();
        let ending: u32 = with_scorer(&mut scorer, |callback| {
            console.scorer = callback;
            // SAFETY: everything that the console points to outlives the call.
            unsafe { procedures::drive_game(&mut *console) }
        });
        Ending::of(&console, ending)
    }

    /// Takes one step of a training on standard input and output. None if the dialogue goes on.
    pub fn step(&self, training: &mut Training, scorer: &mut dyn Scorer) -> Option<Ending> {
        // SAFETY: libc's streams are open for the life of the process.
        let (input, output) = unsafe { (stdin, stdout) };
        let mut console: Guarded<Console> = self.console(output, &mut training.session);
        (console.input, console.training) = (input.cast(), &mut *training.raw);
        let ending: u32 = with_scorer(scorer, |callback| {
            console.scorer = callback;
            // SAFETY: all that the console points to outlives the call, and a training calls no host.
            unsafe { procedures::step_training(&mut *console) }
        });
        (ending != layout::RUNNING).then(|| Ending::of(&console, ending))
    }

    fn console(&self, output: *mut libc::FILE, session: &mut Session) -> Guarded<Console> {
        Guarded::new(&Console {
            input: ptr::null_mut(),
            output: output.cast(),
            session: &mut *session.0,
            training: ptr::null_mut(),
            scorer: ptr::null(),
            host: layout::Host {
                context: ptr::null_mut(),
                resize,
                save,
                changed,
                review,
                debrief,
                retry,
                hinted,
                follow_player,
            },
            greeting: self.greeting.map_or(ptr::null(), CStr::as_ptr),
            opening: self.opening.as_ptr().cast(),
            opening_length: self.opening.len(),
            ask_size: self.ask_size.into(),
            first: self.first.map_or(layout::FIRST_ASK, |first| first as u32),
            resumed: self.resumed.into(),
            echoes: self.echoes.into(),
            colour: self.colour.into(),
            marks: self.marks.into(),
            delay_ms: self.delay_ms,
            hints: self.hints.into(),
            ending: layout::RUNNING,
            errno: 0,
            wrong_answers: 0,
            answer: ptr::null(),
            answer_length: 0,
            line: [0; layout::LINE_SIZE],
        })
    }
}

/// Collects what is written to a C stream.
fn capture<R>(write: impl FnOnce(*mut libc::FILE) -> R) -> (R, Vec<u8>) {
    let (mut buffer, mut length): (*mut c_char, usize) = (ptr::null_mut(), 0);
    // SAFETY: closing the stream leaves `length` bytes at `buffer`, for us to free.
    unsafe {
        let stream = libc::open_memstream(&raw mut buffer, &raw mut length);
        assert!(!stream.is_null(), "out of memory");
        let result: R = write(stream);
        libc::fclose(stream);
        let text: Vec<u8> = std::slice::from_raw_parts(buffer.cast::<u8>(), length).to_vec();
        libc::free(buffer.cast());
        (result, text)
    }
}

/// The board as the prompt game shows it.
pub fn board_as_text(session: &Session, dialogue: &Dialogue) -> String {
    let mut session: Session = session.clone();
    // SAFETY: displaying uses only the session and the output.
    let ((), text) =
        capture(|output| unsafe { procedures::display_board(&mut *dialogue.console(output, &mut session)) });
    String::from_utf8_lossy(&text).into_owned()
}
