package dev.headrace.datastream.spi.backend.format;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One of the runtime's classes, around the forms of what it holds. */
final class LayoutForm implements Form {
    private final StateLayout<Object> layout;
    private final List<Form> parts = new ArrayList<>();
    private final StateCodec<Object> codec;

    @SuppressWarnings("unchecked")
    LayoutForm(StateShape.Holder shape, BackendContext context) {
        layout = (StateLayout<Object>) shape.layout();
        List<StateCodec<Object>> codecs = new ArrayList<>();
        for (StateShape part : shape.parts()) {
            Form form = Form.of(part, context);
            parts.add(form);
            codecs.add(form.codec());
        }
        codec = layout.codec(codecs);
    }

    @Override
    public StateCodec<Object> codec() {
        return codec;
    }

    @Override
    public StoredShape stored() throws IOException {
        List<StoredShape> stored = new ArrayList<>();
        for (Form part : parts) {
            stored.add(part.stored());
        }
        return new StoredShape(StoredShape.LAYOUT, layout.id(), stored);
    }

    @Override
    public Reader readerOf(StoredShape stored) throws IOException, Mismatch {
        Mismatch.unless(stored.tag() == StoredShape.LAYOUT
                && stored.text().equals(layout.id())
                && stored.parts().size() == parts.size());
        List<StateCodec<Object>> codecs = new ArrayList<>();
        boolean migrates = false;
        for (int i = 0; i < parts.size(); i++) {
            Reader reader = parts.get(i).readerOf(stored.parts().get(i));
            codecs.add(reader.codec());
            migrates |= reader.migrates();
        }
        return new Reader(layout.codec(codecs), migrates);
    }
}
