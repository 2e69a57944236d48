import { Input, SegmentedControl } from "@mantine/core";

interface ChoiceProps<T> {
  label: string;
  note?: string;
  values: readonly T[];
  value: T;
  name?: (value: T) => string;
  onChange: (value: T) => void;
}

/** One of a few values. With only one there is nothing to ask. */
export function Choice<T extends number>({
  label,
  note,
  values,
  value,
  name,
  onChange,
}: ChoiceProps<T>) {
  if (values.length < 2) return null;
  return (
    <div className="choice">
      <Input.Label labelElement="div">{label}</Input.Label>
      <SegmentedControl
        fullWidth
        aria-label={label}
        color="yellow"
        withItemsBorders={false}
        data={values.map((each) => ({ value: String(each), label: name?.(each) ?? String(each) }))}
        value={String(value)}
        onChange={(chosen) => onChange(Number(chosen) as T)}
      />
      {note && <Input.Description mt={4}>{note}</Input.Description>}
    </div>
  );
}
