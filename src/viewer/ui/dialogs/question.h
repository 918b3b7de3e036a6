// A modal dialog that asks for one of a few answers.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace comarca {

class Question {
 public:
  /// A button, and what it does. The action may be empty.
  struct Answer {
    const char* label;
    std::function<void()> action;
  };

  /// Opens the dialog. Closing it without an answer runs no action.
  void ask(std::string message, std::vector<Answer> answers);
  void close() { open_ = false; }
  bool is_open() const { return open_; }

  /// Draws the dialog. Returns the chosen answer's action, for the caller to run outside the
  /// dialog.
  std::function<void()> draw();

 private:
  bool open_ = false;
  std::string message_;
  std::vector<Answer> answers_;
};

}  // namespace comarca
