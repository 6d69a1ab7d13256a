//! Answers macOS when it wants the program to quit, or has a file for it.

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSDragOperation,
    NSDraggingDestination, NSDraggingInfo, NSPasteboardType, NSPasteboardTypeFileURL, NSWindow,
    NSWindowDelegate,
};
use objc2_foundation::{NSArray, NSURL};

use crate::desktop::reports::{Report, Reporter};

pub(super) struct Fields {
    window: Retained<NSWindow>,
    reporter: Reporter,
}

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Fields]
    pub(super) struct Delegate;

    // SAFETY, here and below: each method has the signature that its protocol gives it.
    unsafe impl NSObjectProtocol for Delegate {}

    unsafe impl NSApplicationDelegate for Delegate {
        /// Cmd+Q and the Dock's Quit would end the process at once. Closing the window ends it
        /// after everything has been saved.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().window.performClose(None);
            NSApplicationTerminateReply::TerminateCancel
        }

        /// A file was opened in the Finder, or dropped on the Dock.
        #[unsafe(method(application:openURLs:))]
        fn open_urls(&self, _: &NSApplication, urls: &NSArray<NSURL>) {
            self.report_file(urls.firstObject());
        }
    }

    // A window passes a drag on to its delegate.
    unsafe impl NSWindowDelegate for Delegate {}

    unsafe impl NSDraggingDestination for Delegate {
        #[unsafe(method(draggingEntered:))]
        fn dragging_entered(&self, _: &ProtocolObject<dyn NSDraggingInfo>) -> NSDragOperation {
            NSDragOperation::Copy
        }

        #[unsafe(method(performDragOperation:))]
        fn take_drop(&self, drag: &ProtocolObject<dyn NSDraggingInfo>) -> bool {
            let url = drag.draggingPasteboard().stringForType(file_type());
            self.report_file(url.and_then(|url| NSURL::URLWithString(&url)));
            true
        }
    }
);

impl Delegate {
    pub(super) fn install(window: Retained<NSWindow>, reporter: Reporter) -> Retained<Self> {
        let main_thread = window.mtm();
        let this = Self::alloc(main_thread).set_ivars(Fields { window, reporter });
        // SAFETY: that is the signature of NSObject's `init`.
        let this: Retained<Self> = unsafe { msg_send![super(this), init] };
        NSApplication::sharedApplication(main_thread)
            .setDelegate(Some(ProtocolObject::from_ref(&*this)));
        let window = &this.ivars().window;
        window.setDelegate(Some(ProtocolObject::from_ref(&*this)));
        window.registerForDraggedTypes(&NSArray::from_slice(&[file_type()]));
        this
    }

    fn report_file(&self, url: Option<Retained<NSURL>>) {
        // The Finder may name a file by its number.
        if let Some(path) = url.and_then(|url| url.filePathURL()?.to_file_path()) {
            self.ivars().reporter.send(Report::Dropped(path));
        }
    }
}

fn file_type() -> &'static NSPasteboardType {
    // SAFETY: it is one of AppKit's constants.
    unsafe { NSPasteboardTypeFileURL }
}
