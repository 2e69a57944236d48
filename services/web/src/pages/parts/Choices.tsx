import { useId, type ReactNode } from "react";

interface ChoicesProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
  className?: string;
  children: (option: T) => ReactNode;
}

/** The browser's own radio buttons, so arrow keys and screen readers work, in any clothes. */
export function Choices<T extends string | number>(props: ChoicesProps<T>) {
  const { label, options, value, onChange, className = "page-pills", children } = props;
  const name = useId();
  return (
    <div className={`page-choices ${className}`} role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            value={option}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {children(option)}
        </label>
      ))}
    </div>
  );
}
