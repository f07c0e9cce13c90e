/** What a lossy encoder finds out about a picture, and takes out of it, before it begins. Internal. */
@NullMarked
package io.github.jlic.codec.prepare;

import org.jspecify.annotations.NullMarked;
