package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.table.Family;
import io.cairn.warehouse.Snapshots;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What may stand at the cursor: a statement, the name of a table, a namespace, a snapshot or a
 * family, an option, or a filter.
 *
 * @param before the statement up to the word that is being typed
 * @param word what there is of that word, without its quote
 */
record Completion(String before, String word) {
  private static final String BETWEEN_WORDS = " \t\n'\",;=>{}[]()";
  private static final Pattern VERB_AND_TABLE =
      Pattern.compile("(?s)\\s*(\\w+)[\\s(]*(?:['\"]([^'\"]*)['\"])?.*");
  private static final Pattern AT_FIRST_ARGUMENT = Pattern.compile("\\s*\\w+[\\s(]*['\"]?");
  private static final Pattern IN_FILTER = Pattern.compile("(?is).*FILTER\\s*=>\\s*\"[^\"]*");
  private static final Pattern OPTION = Pattern.compile("[A-Z_]+(?= =>)");
  private static final Pattern FILTER = Pattern.compile("\\w+Filter(?=\\()");

  /** The place at the end of some text. */
  static Completion after(String text) {
    int start = text.length();
    while (start > 0 && BETWEEN_WORDS.indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return new Completion(text.substring(0, start), text.substring(start));
  }

  /** All that fits the place, whatever has been typed of the word. */
  Collection<String> candidates(Session session) {
    Matcher statement = VERB_AND_TABLE.matcher(before);
    if (!statement.matches()) {
      return session.verbs().stream().map(verb -> verb + " ").toList();
    }
    String verb = statement.group(1).toLowerCase(Locale.ROOT);
    String quote = before.matches("(?s).*['\"]") ? before.substring(before.length() - 1) : "";
    try {
      synchronized (session) {
        if (AT_FIRST_ARGUMENT.matcher(before).matches()) {
          return names(verb, session.tables()).stream()
              .filter(name -> Names.printable(name).equals(name))
              .map(name -> quote.isEmpty() ? Printer.quoted(name) : name + quote)
              .toList();
        } else if (IN_FILTER.matcher(before).matches()) {
          return inHelp("filters", FILTER, "(");
        }
        return quote.isEmpty() || statement.group(2) == null
            ? inHelp(verb, OPTION, " => ")
            : families(statement.group(2), session.tables());
      }
    } catch (IOException | CairnException e) {
      // Running the statement will report it.
      return List.of();
    }
  }

  private static List<String> names(String verb, Tables tables) throws IOException {
    if (verb.equals("help")) {
      return Help.subjects();
    } else if (verb.contains("_namespace")) {
      return tables.namespaces();
    } else if (verb.contains("_snapshot")) {
      return new Snapshots(tables.warehouse()).list().stream().map(Snapshots.Entry::name).toList();
    }
    return tables.all().stream().map(Tables::textOf).toList();
  }

  private static List<String> families(String table, Tables tables) throws IOException {
    return tables.get(Value.string(0, table)).version().descriptor().families().stream()
        .map(Family::name)
        .toList();
  }

  private static List<String> inHelp(String subject, Pattern words, String suffix)
      throws IOException {
    return Help.about(subject).stream()
        .flatMap(topic -> topic.details().stream())
        .flatMap(line -> words.matcher(line).results())
        .map(found -> found.group() + suffix)
        .distinct()
        .toList();
  }
}
