// Asks the X window with the given number to close, as a click on a title bar's cross does.
#include <X11/Xlib.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  Display* display = XOpenDisplay(NULL);
  if (argc != 2 || display == NULL) return 1;
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = strtoul(argv[1], NULL, 0),
                              .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                              .format = 32,
                              .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
  XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
  return XCloseDisplay(display);
}
