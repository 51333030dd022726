package io.cairn.cli.shell.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement, such as {@code t = create 'a', 'f'} or {@code t.scan LIMIT => 1}.
 *
 * @param variable what is assigned to
 * @param arguments begin with the variable in front of the dot, if there is one
 * @param end the place after the last argument
 */
public record Statement(@Nullable Value variable, Value verb, List<Value> arguments, int end) {}
