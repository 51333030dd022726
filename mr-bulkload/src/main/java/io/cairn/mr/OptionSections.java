package io.cairn.mr;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lists a command's own flags first, and then those of each mixin that has a heading. */
final class OptionSections {
  private OptionSections() {}

  static String render(Help help) {
    List<OptionSpec> own = new ArrayList<>(help.commandSpec().options());
    StringBuilder sections = new StringBuilder();
    for (CommandSpec mixin : help.commandSpec().mixins().values()) {
      String heading = mixin.usageMessage().optionListHeading();
      if (!heading.isEmpty()) {
        own.removeAll(mixin.options());
        sections
            .append("%n%s:%n".formatted(heading))
            .append(help.optionListExcludingGroups(mixin.options()));
      }
    }
    return help.optionListExcludingGroups(own) + sections;
  }
}
