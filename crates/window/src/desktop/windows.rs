//! Windows. minifb never reports Alt, names keys by their place, polls the buttons and takes no
//! dropped files, so this link sees the window's messages before minifb does.

#![allow(unsafe_code, reason = "Windows' functions have no safe form")]

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use minifb::Window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MapVirtualKeyW, ReleaseCapture, SetCapture,
};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragAcceptFiles, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetWindowLongW, GetWindowRect, SPI_GETWORKAREA, SWP_FRAMECHANGED, SWP_NOZORDER,
    SetWindowLongW, SetWindowPos, SystemParametersInfoW, WM_CLOSE, WM_DROPFILES, WM_NCDESTROY,
    WS_OVERLAPPEDWINDOW,
};
use zeddy_workbench::Screen;

use super::link::{Display, Input, Link};
use super::polled::{self, Pointer};
use super::reports::{Report, Reporter};
use super::win32_messages::Message;

/// What the frame and the title bar add to a window.
const FRAME: [i32; 2] = [16, 40];

pub(super) fn display() -> Result<Display> {
    let RECT {
        left,
        top,
        right,
        bottom,
    } = work_area()?;
    let size = [right - left - FRAME[0], bottom - top - FRAME[1]];
    // Windows itself scales the window to a fine screen.
    Ok(Display {
        size: size.map(|side| side.max(1) as usize),
        zoom: 1.0,
    })
}

pub(super) fn attach(window: &mut Window, reporter: Reporter) -> Result<Box<dyn Link>> {
    let handle = window.get_window_handle();
    let reporter = Box::into_raw(Box::new(reporter)).expose_provenance();
    // SAFETY: the handle is this thread's own window, and `intercept` takes over the reporter.
    unsafe {
        ensure!(SetWindowSubclass(handle, Some(intercept), 0, reporter) != 0);
        DragAcceptFiles(handle, 1);
    }
    // Where Windows puts a new window, the foot of a large one is off the screen.
    if let (Ok(area), Ok(frame)) = (work_area(), frame_of(handle)) {
        let x = (area.left + area.right - frame.right + frame.left) / 2;
        let y = (area.top + area.bottom - frame.bottom + frame.top) / 2;
        window.set_position(x as isize, y.max(area.top) as isize);
    }
    Ok(Box::new(WindowsLink {
        handle,
        pointer: Pointer::default(),
        before_full_screen: None,
    }))
}

/// Started from Explorer, a console program gets a console to itself. Returns whether it had one.
pub(super) fn close_own_console() -> bool {
    let mut processes = [0; 2];
    let outputs = [
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // SAFETY: the length is the array's. The console's handles are forgotten before they close.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) != 1 {
            return false;
        }
        for (output, _) in outputs.into_iter().filter(|&(_, is_console)| is_console) {
            SetStdHandle(output, null_mut());
        }
        FreeConsole() != 0
    }
}

struct WindowsLink {
    handle: HWND,
    pointer: Pointer,
    before_full_screen: Option<RECT>,
}

impl Link for WindowsLink {
    fn poll(&mut self, window: &Window, input: &mut Input) -> Result<()> {
        input.events.extend(self.pointer.motion(window));
        Ok(())
    }

    fn present(&mut self, window: &mut Window, screen: &Screen) -> Result<()> {
        polled::present_whole(window, screen)
    }

    fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        let place = match (is_on, self.before_full_screen) {
            (true, None) => screen_of(self.handle)?,
            (false, Some(before)) => before,
            _ => return Ok(()),
        };
        self.before_full_screen = is_on.then(|| frame_of(self.handle)).transpose()?;
        let (width, height) = (place.right - place.left, place.bottom - place.top);
        // SAFETY: the handle is this thread's own window.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE) ^ WS_OVERLAPPEDWINDOW as i32;
            SetWindowLongW(self.handle, GWL_STYLE, style);
            SetWindowPos(
                self.handle,
                null_mut(),
                place.left,
                place.top,
                width,
                height,
                SWP_FRAMECHANGED | SWP_NOZORDER,
            );
        }
        Ok(())
    }
}

/// Sees each of the window's messages, and then hands it to minifb.
unsafe extern "system" fn intercept(
    handle: HWND,
    kind: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    reporter: usize,
) -> LRESULT {
    let message = Message {
        kind,
        wparam,
        lparam,
    };
    let reporter = std::ptr::with_exposed_provenance_mut::<Reporter>(reporter);
    // SAFETY: `attach` made the reporter, which lives until the window's last message. The other
    // arguments are Windows' own.
    unsafe {
        let report = match kind {
            WM_NCDESTROY => {
                drop(Box::from_raw(reporter));
                None
            }
            WM_DROPFILES => Some(Report::Dropped(first_file(wparam as HDROP))),
            _ if message.closes_window() => return DefSubclassProc(handle, WM_CLOSE, 0, 0),
            _ => message.report(|key| {
                char::from_u32(MapVirtualKeyW(key.into(), MAPVK_VK_TO_CHAR) & 0xFFFF)
            }),
        };
        if let Some(report) = report {
            // So that a release outside the window is heard too.
            match report {
                Report::Button(_, true, _) => _ = SetCapture(handle),
                Report::Button(_, false, _) => _ = ReleaseCapture(),
                _ => {}
            }
            (*reporter).send(report);
        }
        DefSubclassProc(handle, kind, wparam, lparam)
    }
}

/// # Safety
///
/// `files` must have come with `WM_DROPFILES`. It is freed.
unsafe fn first_file(files: HDROP) -> PathBuf {
    // SAFETY: the buffer has room for the name and its closing NUL.
    unsafe {
        let length = DragQueryFileW(files, 0, null_mut(), 0);
        let mut name = vec![0; length as usize + 1];
        DragQueryFileW(files, 0, name.as_mut_ptr(), length + 1);
        DragFinish(files);
        OsString::from_wide(&name[..length as usize]).into()
    }
}

/// The main screen, without the task bar.
fn work_area() -> io::Result<RECT> {
    let mut area = RECT::default();
    // SAFETY: this action writes one rectangle.
    checked(unsafe { SystemParametersInfoW(SPI_GETWORKAREA, 0, (&raw mut area).cast(), 0) })?;
    Ok(area)
}

fn frame_of(handle: HWND) -> io::Result<RECT> {
    let mut frame = RECT::default();
    // SAFETY: it writes one rectangle, and refuses a stale handle.
    checked(unsafe { GetWindowRect(handle, &raw mut frame) })?;
    Ok(frame)
}

fn screen_of(handle: HWND) -> io::Result<RECT> {
    let mut info = MONITORINFO {
        cbSize: size_of::<MONITORINFO>() as u32,
        ..MONITORINFO::default()
    };
    // SAFETY: `cbSize` says how much it may write.
    checked(unsafe {
        GetMonitorInfoW(
            MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST),
            &raw mut info,
        )
    })?;
    Ok(info.rcMonitor)
}

fn checked(has_succeeded: i32) -> io::Result<()> {
    match has_succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
