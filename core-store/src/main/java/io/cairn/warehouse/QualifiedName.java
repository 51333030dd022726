package io.cairn.warehouse;

import java.util.List;

/**
 * The name of a table in a warehouse.
 *
 * @param namespace outermost first; empty for the warehouse itself
 */
public record QualifiedName(List<String> namespace, String name) {
  public QualifiedName {
    namespace = List.copyOf(namespace);
  }

  /** The table whose name has these parts. */
  public static QualifiedName of(List<String> parts) {
    return new QualifiedName(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
  }

  /** Whether the table is named by a path of its own, such as {@code /data/calls}. */
  public boolean isPath() {
    return namespace.isEmpty() && (name.contains("/") || name.matches("\\.\\.?"));
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : String.join(".", namespace) + "." + name;
  }
}
