package io.cairn.hbase;

import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import java.io.Serializable;
import java.util.regex.Pattern;

/** The name of an HBase table. Both parts name directories, and can lead nowhere else. */
record TableName(String namespace, String qualifier) implements Serializable {
  private static final String DEFAULT_NAMESPACE = "default";

  private static final String LETTER = "\\p{IsAlphabetic}\\p{IsDigit}_";
  private static final Pattern NAMESPACE = Pattern.compile("[" + LETTER + "]+");
  private static final Pattern QUALIFIER = Pattern.compile("[" + LETTER + "][" + LETTER + ".-]*");

  /** Checks a name that was read from {@code file}. */
  static TableName of(String namespace, String qualifier, String file) {
    TableName name = new TableName(namespace, qualifier);
    if (!NAMESPACE.matcher(namespace).matches() || !QUALIFIER.matcher(qualifier).matches()) {
      throw new CorruptFileException(file, Names.quote(name.toString()) + " is no table name");
    }
    return name;
  }

  /** Reads a name whose namespace, unless it is the default, ends at {@code separator}. */
  static TableName parse(String text, char separator, String file) {
    int end = text.indexOf(separator);
    return of(end < 0 ? DEFAULT_NAMESPACE : text.substring(0, end), text.substring(end + 1), file);
  }

  @Override
  public String toString() {
    return namespace.equals(DEFAULT_NAMESPACE) ? qualifier : namespace + ":" + qualifier;
  }
}
