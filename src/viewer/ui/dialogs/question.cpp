#include "viewer/ui/dialogs/question.h"

#include "viewer/ui/widgets/widgets.h"

namespace comarca {

void Question::ask(std::string message, std::vector<Answer> answers) {
  open_ = true;
  message_ = std::move(message);
  answers_ = std::move(answers);
}

std::function<void()> Question::draw() {
  std::function<void()> chosen;
  if (!begin_modal("Comarca", open_)) return chosen;
  ImGui::PushTextWrapPos(em(30));
  text(message_);
  ImGui::PopTextWrapPos();
  ImGui::Spacing();
  for (const auto& [label, action] : answers_) {
    if (button(label, std::max(em(7), ImGui::CalcTextSize(label).x + em(1.2F)))) {
      chosen = action;
      open_ = false;
    }
    ImGui::SameLine();
  }
  ImGui::EndPopup();
  return chosen;
}

}  // namespace comarca
