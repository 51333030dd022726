/** Checks a table, a snapshot or a folder of HFiles in depth, and says what is damaged. */
@NullMarked
package io.cairn.verify;

import org.jspecify.annotations.NullMarked;
