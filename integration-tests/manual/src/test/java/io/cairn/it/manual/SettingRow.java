package io.cairn.it.manual;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.Code;
import org.commonmark.node.Node;

/**
 * A setting as the manual lists it, in a table whose first columns are Setting and Default. Its
 * places are in a column Where, or else in a paragraph above that begins with that word.
 */
record SettingRow(String name, String standard, List<String> places) {
  static List<SettingRow> of(Page page) {
    List<SettingRow> settings = new ArrayList<>();
    for (TableBlock table : Page.within(page.root(), TableBlock.class).toList()) {
      List<List<Node>> rows =
          Page.within(table, TableRow.class).map(row -> Page.children(row).toList()).toList();
      List<String> header = rows.get(0).stream().map(Page::text).toList();
      if (header.get(0).equals("Setting")) {
        for (List<Node> row : rows.subList(1, rows.size())) {
          String where =
              Page.text(
                  header.contains("Where")
                      ? row.get(header.indexOf("Where"))
                      : table.getPrevious());
          List<String> places = List.of(where.replaceAll("^Where: |\\.$", "").split(", "));
          Page.within(row.get(0), Code.class)
              .forEach(
                  name ->
                      settings.add(
                          new SettingRow(name.getLiteral(), Page.text(row.get(1)), places)));
        }
      }
    }
    return settings;
  }
}
