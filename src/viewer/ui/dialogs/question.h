// A modal dialog that asks for one of a few answers.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace comarca {

class Question {
 public:
  struct Answer {
    const char* label;
    std::function<void()> action;
  };

  /// Closing the dialog chooses nothing.
  void ask(std::string message, std::vector<Answer> answers);
  void close() { open_ = false; }
  bool is_open() const { return open_; }

  /// Returns what was chosen, to be run outside the dialog.
  std::function<void()> draw();

 private:
  bool open_ = false;
  std::string message_;
  std::vector<Answer> answers_;
};

}  // namespace comarca
