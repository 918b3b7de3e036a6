// The notices and modal dialogs that all commands share.
#pragma once

#include "viewer/ui/dialogs/file_browser.h"
#include "viewer/ui/dialogs/question.h"
#include "viewer/ui/widgets/notices.h"

namespace comarca {

/// The ways in which a command can tell or ask the user something.
struct Prompts {
  Notices notices;
  Question question;
  FileBrowser browser;

  /// Call before drawing other dialogs, which then wait for these.
  void draw() {
    if (const auto chosen = question.draw()) notices.attempt(chosen);
    if (const auto chosen = browser.draw()) notices.attempt(chosen);
  }

  bool is_open() const { return question.is_open() || browser.is_open(); }
  /// Closes the question if it is open, and otherwise the browser.
  void close_first() { question.is_open() ? question.close() : browser.close(); }
};

}  // namespace comarca
