package io.cairn.cli.shell;

import io.cairn.cli.shell.syntax.Mistake;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.cli.shell.syntax.Value.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The arguments of a statement, taken from left to right. */
final class Arguments {
  private final Deque<Value> left;
  private final int end;

  Arguments(List<Value> values, int end) {
    this.left = new ArrayDeque<>(values);
    this.end = end;
  }

  Value next(String what) {
    if (left.isEmpty()) {
      throw new Mistake(end, "expected " + what);
    }
    return left.removeFirst();
  }

  /** The next argument, which must also be the last. */
  Value last(String what) {
    Value value = next(what);
    end();
    return value;
  }

  /** The next argument, unless it is a hash or nil. */
  Optional<Value> optional() {
    return left.isEmpty() || left.getFirst().is(Kind.HASH)
        ? Optional.empty()
        : Optional.of(left.removeFirst()).filter(value -> !value.is(Kind.NIL));
  }

  /** The arguments up to the first hash, with the elements of an array in its place. */
  List<Value> several() {
    List<Value> values = new ArrayList<>();
    while (!left.isEmpty() && !left.getFirst().is(Kind.HASH)) {
      values.addAll(left.removeFirst().list());
    }
    return values;
  }

  /** All that are left, at least one, with the elements of an array in its place. */
  List<Value> rest(String what) {
    List<Value> values = new ArrayList<>(next(what).list());
    while (!left.isEmpty()) {
      values.addAll(left.removeFirst().list());
    }
    return values;
  }

  /** The hashes that end the statement, as one. */
  Options options() {
    List<Value> hashes = new ArrayList<>();
    while (!left.isEmpty() && left.getFirst().is(Kind.HASH)) {
      hashes.add(left.removeFirst());
    }
    end();
    return new Options(hashes);
  }

  /** A last argument that is a regular expression for whole names. Without it, all names pass. */
  Predicate<String> pattern() {
    Optional<Value> pattern = optional();
    end();
    return pattern.map(text -> text.pattern(0).asMatchPredicate()).orElse(name -> true);
  }

  void end() {
    if (!left.isEmpty()) {
      throw left.getFirst().mistake("this argument is one too many");
    }
  }
}
