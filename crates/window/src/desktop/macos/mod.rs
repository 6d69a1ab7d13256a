//! macOS. minifb names keys by their place, polls the buttons and does not notice a loss of focus,
//! so this link sees the application's events before minifb does.

#![allow(unsafe_code, reason = "some of AppKit's methods have no safe form")]

mod delegate;

use std::ptr::NonNull;

use anyhow::{Context, Result};
use block2::RcBlock;
use egui::{MouseWheelUnit, PointerButton, pos2, vec2};
use minifb::Window;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{MainThreadMarker, MainThreadOnly};
use objc2_app_kit::{
    NSEvent, NSEventMask, NSEventType, NSScreen, NSWindow, NSWindowCollectionBehavior,
    NSWindowStyleMask,
};
use zeddy_workbench::Screen;

use super::link::{Display, Input, Link};
use super::polled::{self, Pointer};
use super::reports::{Report, Reporter};
use delegate::Delegate;

const TITLE_BAR: f64 = 28.0;

pub(super) fn display() -> Result<Display> {
    let screen = MainThreadMarker::new().and_then(NSScreen::mainScreen);
    let size = screen.context("there is no screen")?.visibleFrame().size;
    // macOS itself scales the window to a fine screen.
    Ok(Display {
        size: [size.width, size.height - TITLE_BAR].map(|side| side.max(1.0) as usize),
        zoom: 1.0,
    })
}

pub(super) fn attach(window: &mut Window, reporter: Reporter) -> Result<Box<dyn Link>> {
    // SAFETY: minifb's handle is its subclass of NSWindow, made on the main thread.
    let native = unsafe { Retained::retain(window.get_window_handle().cast::<NSWindow>()) };
    let native = native.context("the window has no handle")?;
    native.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);
    let delegate = Delegate::install(native.clone(), reporter.clone());

    let watched = native.clone();
    let watch = RcBlock::new(move |event: NonNull<NSEvent>| {
        // SAFETY: AppKit keeps the event for the length of the call.
        if let Some(report) = report_of(unsafe { event.as_ref() }, &watched) {
            reporter.send(report);
        }
        event.as_ptr()
    });
    // SAFETY: the block returns the event that it was given.
    let monitor =
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &watch) };
    Ok(Box::new(MacLink {
        native,
        monitor,
        _delegate: delegate,
        pointer: Pointer::default(),
    }))
}

struct MacLink {
    native: Retained<NSWindow>,
    monitor: Option<Retained<AnyObject>>,
    /// AppKit does not keep a delegate alive.
    _delegate: Retained<Delegate>,
    pointer: Pointer,
}

impl Drop for MacLink {
    fn drop(&mut self) {
        if let Some(monitor) = &self.monitor {
            // SAFETY: it came from `addLocalMonitor`, and is removed once.
            unsafe { NSEvent::removeMonitor(monitor) };
        }
    }
}

impl Link for MacLink {
    fn poll(&mut self, window: &Window, input: &mut Input) -> Result<()> {
        input.events.extend(self.pointer.motion(window));
        Ok(())
    }

    fn present(&mut self, window: &mut Window, screen: &Screen) -> Result<()> {
        polled::present_whole(window, screen)
    }

    /// minifb's answer is inverted, and also stays the same once the window has had the focus.
    fn has_focus(&self, _: &mut Window) -> bool {
        self.native.isKeyWindow()
    }

    fn set_full_screen(&mut self, is_on: bool) -> Result<()> {
        if self
            .native
            .styleMask()
            .contains(NSWindowStyleMask::FullScreen)
            != is_on
        {
            self.native.toggleFullScreen(None);
        }
        Ok(())
    }
}

fn report_of(event: &NSEvent, window: &NSWindow) -> Option<Report> {
    event
        .window(window.mtm())
        .filter(|its| std::ptr::eq(&**its, window))?;
    let (button, is_down) = match event.r#type() {
        NSEventType::KeyDown => {
            let label = event.charactersIgnoringModifiers()?.to_string();
            return label.chars().next().map(Report::Label);
        }
        NSEventType::ScrollWheel => {
            let unit = if event.hasPreciseScrollingDeltas() {
                MouseWheelUnit::Point
            } else {
                MouseWheelUnit::Line
            };
            return Some(Report::Wheel(
                unit,
                vec2(
                    event.scrollingDeltaX() as f32,
                    event.scrollingDeltaY() as f32,
                ),
            ));
        }
        NSEventType::LeftMouseDown => (PointerButton::Primary, true),
        NSEventType::LeftMouseUp => (PointerButton::Primary, false),
        NSEventType::RightMouseDown => (PointerButton::Secondary, true),
        NSEventType::RightMouseUp => (PointerButton::Secondary, false),
        NSEventType::OtherMouseDown => (PointerButton::Middle, true),
        NSEventType::OtherMouseUp => (PointerButton::Middle, false),
        _ => return None,
    };
    // AppKit measures from the bottom. A press in the title bar is its own, and has no release.
    let place = event.locationInWindow();
    let y = window.contentLayoutRect().size.height - place.y;
    (y >= 0.0 || !is_down).then_some(Report::Button(
        button,
        is_down,
        pos2(place.x as f32, y as f32),
    ))
}
