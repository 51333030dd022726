package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The pairs of a hash. Names are in any letter case, and each must be taken or is a mistake. */
final class Options {
  record Pair(Value name, Value value) {}

  private final List<Pair> left = new ArrayList<>();
  private final Set<String> known = new LinkedHashSet<>();

  Options(List<Value> hashes) {
    for (Value hash : hashes) {
      if (!hash.is(Kind.HASH)) {
        throw hash.expected("a hash, such as {NAME => 'f'}");
      }
      for (int i = 0; i < hash.items().size(); i += 2) {
        left.add(new Pair(hash.items().get(i), hash.items().get(i + 1)));
      }
    }
  }

  /** The option that has one of these names. As in Ruby, the last counts, and nil is none. */
  Optional<Value> take(String... names) {
    known.addAll(List.of(names));
    List<Pair> found = left.stream().filter(pair -> isAny(pair.name(), names)).toList();
    left.removeIf(pair -> isAny(pair.name(), names));
    return found.stream().map(Pair::value).reduce((a, b) -> b).filter(it -> !it.is(Kind.NIL));
  }

  private static boolean isAny(Value name, String... names) {
    return List.of(names).stream().anyMatch(name.word()::equalsIgnoreCase);
  }

  boolean flag(String name) {
    return take(name).map(Value::flag).orElse(false);
  }

  /** Passes over options that tune HBase's servers or clients, and returns those that are there. */
  List<String> ignore(String... names) {
    return List.of(names).stream().filter(name -> take(name).isPresent()).toList();
  }

  /** Refuses options that would change an answer, unless they are switched off. */
  void refuse(String... names) {
    for (String name : names) {
      Optional<Value> given =
          take(name).filter(value -> !value.content().toUtf8().equalsIgnoreCase("false"));
      known.remove(name);
      if (given.isPresent()) {
        throw given.get().mistake("Cairn does not support " + name);
      }
    }
  }

  List<Pair> takeRest() {
    List<Pair> rest = List.copyOf(left);
    left.clear();
    return rest;
  }

  /** Refuses what nobody has taken. */
  void finish() {
    if (!left.isEmpty()) {
      throw left.get(0).name().unknown("option", known);
    }
  }
}
