/** Jobs on a file system that fails, crashes and stalls, and races between processes. */
@NullMarked
package io.cairn.it.faults;

import org.jspecify.annotations.NullMarked;
